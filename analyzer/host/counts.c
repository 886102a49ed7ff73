// A buffer's 64-bit count that one function keeps in a field of 32 bits, and that another takes from there as
// the length of a copy or a fill. The two may run on no common path.
#include "analyzer/host/path.h"

enum { LARGEST_ELEMENT = 16 };

typedef struct {
    const IrField *field;
    Product narrowing;
} Kept;

// It is reported once it has both.
typedef struct {
    Hazard *overflow;
    const IrNode *use;
} Count;

GArray *kept_counts_new(void) {
    return g_array_new(false, false, sizeof(Kept));
}

static Count *count_of(const Path *path, const IrField *field) {
    GHashTable *counts = path->analysis->counts;
    Count *count = g_hash_table_lookup(counts, field);
    if (!count) g_hash_table_insert(counts, (void *)field, count = g_new0(Count, 1));
    return count;
}

static void compare(Path *path, const Kept *kept, const Region *buffer) {
    for (int64_t bytes = 1; is_sized_at_run_time(buffer) && bytes <= LARGEST_ELEMENT; bytes *= 2) {
        if (buffer->size.fingerprint != kept->narrowing.left.fingerprint * (uint64_t)bytes) continue;
        Count *count = count_of(path, kept->field);
        if (count->overflow) return;
        count->overflow = overflow_in_buffer(path, &kept->narrowing, buffer, bytes);
        if (count->use) overflow_record(path, count->overflow, count->use);
    }
}

void count_note_store(Path *path, const IrNode *store, Scalar value) {
    const Product *product = machine_product_of(path->machine, value.term);
    if (!product || product->place.node->op != OP_CONVERT || store->type->size != IR_INT.size) return;
    const Kept kept = {store->children[0]->field, *product};
    g_array_append_val(path->kept_counts, kept);
    for (guint id = 1; id < path->memory->regions->len; id++)
        compare(path, &kept, memory_region(path->memory, id));
}

void count_note_allocation(Path *path, const Region *buffer) {
    for (guint i = 0; i < path->kept_counts->len; i++)
        compare(path, &g_array_index(path->kept_counts, Kept, i), buffer);
}

void count_note_transfer(Path *path, const IrNode *call, Scalar bytes) {
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    symbols_in(path->symbols, bytes, sizes);
    const IrNode *load = sizes->len == 1 ? ((const Symbol *)sizes->pdata[0])->origin : NULL;
    if (!load || load->kind != IR_LOAD || load->children[0]->kind != IR_FIELD) return;
    Count *count = count_of(path, load->children[0]->field);
    if (count->use) return;
    count->use = call;
    overflow_record(path, count->overflow, call);
}
