// The stretches of a new buffer that copies and fills have written. Once anything else may have, as a kernel
// or a library, the buffer is no longer followed.
#include "analyzer/host/traces.h"

#include "analyzer/ir/query.h"

#include <string.h>

enum { MAX_STRETCHES = 32 };

typedef struct {
    Scalar start, bytes;
    Actor actor;
} Filling;

GHashTable *stretches_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
}

static bool is_untouched(const Region *region) {
    return !region->usage || !region->usage->may_be_written;
}

bool stretches_are_known(const Path *path, const Region *buffer) {
    if (buffer->space == SPACE_MANAGED && buffer->id < path->traces->lost_managed) return false;
    const Provenance *provenance = &buffer->provenance;
    const bool is_new = provenance->is_tensor
                            ? provenance->allocator != NULL
                            : provenance->family == FAMILY_DEVICE && provenance->allocator &&
                                  (buffer->space == SPACE_DEVICE || buffer->space == SPACE_MANAGED);
    return is_new && !buffer->escaped && !provenance->released.node &&
           buffer->id >= path->traces->lost_regions &&
           (is_untouched(buffer) || g_hash_table_contains(path->traces->stretches, buffer));
}

void stretches_forget(Path *path, const Region *buffer) {
    if (g_hash_table_size(path->traces->stretches)) g_hash_table_remove(path->traces->stretches, buffer);
}

// What lies between the rows counts as written.
static Scalar length_of(Path *path, const Rectangle *rectangle) {
    return scalar_is(rectangle->rows, 1) ? rectangle->row_bytes
                                         : path_binary(path, OP_MULTIPLY, rectangle->rows, rectangle->pitch);
}

void stretches_add(Path *path, Actor actor, const Rectangle *to) {
    Region *buffer = path_region(path, to->start);
    GArray *stretches = g_hash_table_lookup(path->traces->stretches, buffer);
    const Filling added = {to->start, length_of(path, to), actor};
    if (!stretches_are_known(path, buffer) || buffer->provenance.is_tensor ||
        added.bytes.fingerprint == buffer->size.fingerprint ||
        (stretches && stretches->len == MAX_STRETCHES)) {
        stretches_forget(path, buffer);
        return;
    }
    if (!stretches)
        g_hash_table_insert(path->traces->stretches, buffer,
                            stretches = g_array_new(false, false, sizeof added));
    g_array_append_val(stretches, added);
}

static const IrNode *size_argument(Actor actor) {
    const IrNode *call = actor.place.node;
    return actor.model && actor.model->bytes && actor.model->bytes <= call->count && !actor.model->rows
               ? call->children[actor.model->bytes - 1]
               : NULL;
}

static const IrType *element_of(const Region *buffer) {
    const IrVariable *variable = buffer->provenance.variable;
    const IrType *type = variable ? variable->type : buffer->provenance.element;
    while (type && type->kind == TYPE_ARRAY) type = type->element;
    return type;
}

// A run-time count of elements need not be a whole number of them in bytes.
static bool is_always_whole(Path *path, Scalar bytes, int64_t element_bytes) {
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    symbols_in(path->symbols, symbols_settle(path->symbols, bytes), sizes);
    if (!sizes->len) return false;
    const guint mark = symbols_mark(path->symbols);
    Scalar odd = bytes;
    for (guint i = 0; i + 1 < sizes->len; i++) symbols_try(path->symbols, sizes->pdata[i], 1);
    odd = symbols_value_at(path->symbols, odd, sizes->pdata[sizes->len - 1], 1);
    symbols_untry_since(path->symbols, mark);
    return odd.certainty == UNKNOWN || odd.number % element_bytes == 0;
}

// As in `&a[offset]`, which takes one slice of several.
static bool has_moving_pointer(const IrNode *call) {
    for (uint32_t i = 0; i < call->count; i++) {
        const IrNode *pointer = ir_without_conversions(call->children[i]);
        if (pointer->type->kind == TYPE_POINTER && pointer->count == 2 &&
            (pointer->kind == IR_INDEX || pointer->kind == IR_CALL) &&
            ir_without_conversions(pointer->children[1])->kind != IR_INTEGER)
            return true;
    }
    return false;
}

// The IR has only the value of a `sizeof`. This is its source with no spaces or comments, or NULL.
static char *bare_text(const Path *path, const IrNode *node) {
    g_autofree char *text = ir_text(path->machine->program, node->range);
    g_autoptr(GRegex) filler = g_regex_new("/\\*.*?\\*/|\\s", G_REGEX_RAW, 0, NULL);
    return text ? g_regex_replace_literal(filler, text, -1, 0, "", 0, NULL) : NULL;
}

static bool names_a_pointer(const IrNode *call, const char *text) {
    for (uint32_t i = 0; i < call->count; i++) {
        const char *name =
            call->children[i]->type->kind == TYPE_POINTER ? ir_name_of(call->children[i]) : NULL;
        g_autofree char *ending = name ? g_strconcat(name, ")", NULL) : NULL;
        if (ending && g_str_has_suffix(text, ending)) return true;
    }
    return false;
}

// `buffer` is either side of the transfer.
static SizeSlip find_slip(Path *path, Actor actor, const Region *buffer, Scalar bytes) {
    const IrNode *argument = size_argument(actor);
    const IrType *element = element_of(buffer);
    if (argument && (!element || !element->size)) element = pointee_of(actor.place.node->children[0]);
    if (!argument || !element || has_moving_pointer(actor.place.node)) return SLIP_NONE;
    const bool may_be_count =
        element->size > 1 && bytes.fingerprint * (uint64_t)element->size == buffer->size.fingerprint;
    if (!may_be_count && !scalar_is(bytes, IR_ADDRESS.size)) return SLIP_NONE;
    g_autofree char *text = bare_text(path, argument);
    // A text with a comma is a whole macro's.
    const char *operand = text && !strchr(text, ',') ? strstr(text, "sizeof") : NULL;
    if (operand && operand == text && scalar_is(bytes, IR_ADDRESS.size) &&
        (g_str_has_suffix(text, "*)") || (names_a_pointer(actor.place.node, text) && !strpbrk(text, "*["))))
        return SLIP_POINTER_SIZE;
    return may_be_count && !operand && !is_always_whole(path, bytes, element->size) ? SLIP_ELEMENT_COUNT
                                                                                    : SLIP_NONE;
}

// False if it follows from more than `sizes`, which its caller may keep in step with those.
static bool measure(Path *path, Scalar scalar, const GPtrArray *sizes, int64_t *number) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    scalar = symbols_settle(path->symbols, scalar);
    symbols_in(path->symbols, scalar, found);
    for (guint i = 0; i < found->len; i++)
        if (!g_ptr_array_find((GPtrArray *)sizes, found->pdata[i], NULL)) return false;
    const Scalar value = symbols_value(path->symbols, scalar);
    *number = value.number;
    return value.certainty != UNKNOWN && !(scalar.marks & (MARK_GUESS | MARK_DATA | MARK_OPAQUE)) &&
           value.number >= 0 && fingerprint_is_constant((uint64_t)value.number);
}

static GPtrArray *sizes_of(Path *path, Scalar size) {
    GPtrArray *sizes = g_ptr_array_new();
    symbols_in(path->symbols, symbols_settle(path->symbols, size), sizes);
    for (guint i = sizes->len; i-- > 0;)
        if (i >= MAX_INPUTS || ((const Symbol *)sizes->pdata[i])->is_lost) g_ptr_array_remove_index(sizes, i);
    return sizes;
}

static int compare_starts(const void *a, const void *b) {
    const int64_t starts[] = {((const Extent *)a)->start, ((const Extent *)b)->start};
    return (starts[0] > starts[1]) - (starts[0] < starts[1]);
}

static Extent longest_gap(Extent *covered, guint count, int64_t size) {
    qsort(covered, count, sizeof *covered, compare_starts);
    Extent longest = {0, 0};
    int64_t end = 0;
    for (guint i = 0; i <= count; i++) {
        const int64_t next = i < count ? MIN(covered[i].start, size) : size;
        if (next - end > longest.end - longest.start) longest = (Extent){end, next};
        if (i < count) end = MAX(end, covered[i].end);
    }
    return longest;
}

static void describe_gap(Path *path, const GPtrArray *sizes, const Filling *blamed, int64_t bytes,
                         Trace *trace) {
    trace->inputs = inputs_of(sizes);
    trace->fact.writer = blamed->actor;
    trace->fact.written_bytes = bytes;
    trace->is_meant = trace->fact.slip != SLIP_NONE;
    trace->fact.buffer = buffer_of(path->symbols, trace->region);
}

bool stretches_find_gap(Path *path, const Region *buffer, Trace *trace) {
    if (!stretches_are_known(path, buffer) || path->machine->doubt.guessed) return false;
    *trace = (Trace){.fact.buffer = buffer_of(path->symbols, buffer),
                     .region = buffer,
                     .bytes = ANYWHERE,
                     .is_meant = true};
    const GArray *stretches = g_hash_table_lookup(path->traces->stretches, buffer);
    if (!stretches) return true;
    g_autoptr(GPtrArray) sizes = sizes_of(path, buffer->size);
    Extent covered[MAX_STRETCHES];
    int64_t size = 0;
    int64_t bytes = 0;
    const Filling *last = NULL;
    bool are_alike = true;
    for (guint i = 0; i < stretches->len; i++) {
        last = &g_array_index(stretches, Filling, i);
        if (!measure(path, last->start, sizes, &covered[i].start) ||
            !measure(path, last->bytes, sizes, &bytes))
            return false;
        covered[i].end = covered[i].start + bytes;
        are_alike &= covered[i].start == 0 && covered[i].end == covered[0].end;
    }
    if (!last || !measure(path, buffer->size, sizes, &size)) return false;
    trace->bytes = longest_gap(covered, stretches->len, size);
    trace->fact.slip = are_alike ? find_slip(path, last->actor, buffer, last->bytes) : SLIP_NONE;
    describe_gap(path, sizes, last, bytes, trace);
    return trace->bytes.start < trace->bytes.end;
}

static bool is_blank(const Region *region) {
    static const char *const ALLOCATORS[] = {"malloc", "cudaMallocHost", "cudaHostAlloc", NULL};
    const Provenance *provenance = &region->provenance;
    const bool starts_blank =
        provenance->variable ? region->owner && provenance->variable->type->kind == TYPE_ARRAY
                             : provenance->allocator && g_strv_contains(ALLOCATORS, provenance->allocator);
    return starts_blank && is_untouched(region) && !region->changed_at && !region->is_zeroed &&
           !region->escaped;
}

bool copy_leaves_gap(Path *path, Actor actor, const Rectangle *from, const Rectangle *to, Trace *trace) {
    const Region *source = path_region(path, from->start);
    Region *target = path_region(path, to->start);
    if (!source || !target || !space_is_host(target->space) || space_is_host(source->space) ||
        actor.kind != ACTOR_COPY || !scalar_is(to->rows, 1) ||
        to->row_bytes.fingerprint == target->size.fingerprint)
        return false;
    Usage *usage = path_usage(path, target);
    usage->is_pieced |= to->start.certainty != EXACT || to->start.number;
    if (usage->is_pieced || path->machine->doubt.guessed) return false;
    g_autoptr(GPtrArray) sizes = sizes_of(path, target->size);
    *trace = (Trace){.region = target};
    if (!measure(path, to->row_bytes, sizes, &trace->bytes.start) ||
        !measure(path, target->size, sizes, &trace->bytes.end) || trace->bytes.start >= trace->bytes.end)
        return false;
    if (source->size.fingerprint != to->row_bytes.fingerprint)
        trace->fact.slip = find_slip(path, actor, target, to->row_bytes);
    describe_gap(path, sizes, &(Filling){.actor = actor}, trace->bytes.start, trace);
    trace->is_stale = !is_blank(target);
    return trace->is_meant || !trace->is_stale;
}
