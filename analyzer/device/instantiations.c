#include "analyzer/device/instantiations.h"

#include "analyzer/ir/hash.h"

#include <string.h>

// A loop mostly runs two rounds and its last. Even an empty kernel costs something to set up.
enum { ROUNDS_OF_A_LOOP = 3, BASE_WEIGHT = 300, MIN_ADMITTED = 2, MAX_SWITCHED_OFF = 8 };

typedef struct {
    IrProgram *program;
    GHashTable *weights; // By function; 0 while it is being weighed.
    int64_t limit;
} Scales;

static int64_t weigh_function(const Scales *scales, IrFunction *function);

static int64_t weigh(const Scales *scales, const IrNode *node) {
    int64_t weight = 1 + (node->kind == IR_CALL ? weigh_function(scales, node->function) : 0);
    for (uint32_t i = 0; i < node->count; i++) weight += weigh(scales, node->children[i]);
    return MIN(node->kind == IR_LOOP && !node->loop->runs_once ? ROUNDS_OF_A_LOOP * weight : weight,
               scales->limit);
}

static int64_t weigh_function(const Scales *scales, IrFunction *function) {
    if (!g_hash_table_contains(scales->weights, function)) {
        g_hash_table_insert(scales->weights, function, NULL);
        const IrNode *body = ir_body(scales->program, function);
        g_hash_table_insert(scales->weights, function, GSIZE_TO_POINTER(body ? weigh(scales, body) : 0));
    }
    return (int64_t)GPOINTER_TO_SIZE(g_hash_table_lookup(scales->weights, function));
}

static bool always_returns(const IrNode *node) {
    for (uint32_t i = 0; node->kind == IR_BLOCK && i < node->count; i++)
        if (always_returns(node->children[i])) return true;
    return node->kind == IR_RETURN;
}

// As by `if (HEAD_SIZE > 128) return;`. Such an instantiation tests nothing, so it takes no other's turn.
static bool is_switched_off(const IrNode *body) {
    if (!body || body->kind != IR_BLOCK) return false;
    for (uint32_t i = 0; i + 1 < body->count; i++)
        if (always_returns(body->children[i])) return true;
    return body->count && is_switched_off(body->children[body->count - 1]);
}

// By a hash of the template's arguments, which spreads the choice over all of them.
static uint64_t rank_of(const IrFunction *kernel) {
    const char *arguments = strchr(kernel->full_name, '<');
    return hash_mix(arguments ? g_str_hash(arguments) : 0, 0);
}

static int compare_ranks(const void *a, const void *b) {
    const uint64_t left = rank_of(*(IrFunction *const *)a);
    const uint64_t right = rank_of(*(IrFunction *const *)b);
    return (left > right) - (left < right);
}

void admit_instantiations(IrProgram *program, const IrFunction *pattern, int64_t budget,
                          GHashTable *admitted) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (guint i = 0; i < program->kernels->len; i++)
        if (((const IrFunction *)program->kernels->pdata[i])->pattern == pattern)
            g_ptr_array_add(all, program->kernels->pdata[i]);
    g_ptr_array_sort(all, compare_ranks);
    g_autoptr(GHashTable) weights = g_hash_table_new(NULL, NULL);
    const Scales scales = {program, weights, budget};
    int64_t spent = 0;
    guint switched_off = 0;
    for (guint i = 0; i < all->len; i++) {
        if (switched_off < MAX_SWITCHED_OFF && is_switched_off(ir_body(program, all->pdata[i])))
            switched_off++;
        else if (all->len > MIN_ADMITTED)
            spent += BASE_WEIGHT + weigh_function(&scales, all->pdata[i]);
        if (i >= MIN_ADMITTED + switched_off && spent > budget) return;
        // A joined program has only the bodies that the kernel's own file admitted.
        if (ir_body(program, all->pdata[i])) g_hash_table_add(admitted, all->pdata[i]);
    }
}
