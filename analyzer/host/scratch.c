// CUB's device-wide algorithms, which are called twice: for the size of their temporary storage, and to run.
#include "analyzer/host/routines.h"

// Tiles and roundings differ between GPUs, so only a call with far more work is sure to need more storage.
enum { SURE_RATIO = 4, ONE_TILE = 256, MANY_ITEMS = 1 << 16, MANY_TILES = 1 << 20 };

// Where the path keeps the count of items that a size was asked for.
static void *items_key(const Symbol *size) {
    return GSIZE_TO_POINTER(hash_mix(size->fingerprint, ROUTINE_TWO_CALLS));
}

static void answer_size(const RoutineCall *call) {
    Path *path = call->path;
    const Scalar bytes = path_invent(path, call->node, "temp_storage_bytes", &IR_SIZE, 0);
    const Scalar items = routine_argument(call, "num_items", 0);
    g_hash_table_insert(path->answers, items_key(symbols_leaf(path->symbols, bytes)),
                        g_memdup2(&items, sizeof items));
    machine_store(path->machine, call->node, call->operands[1], &IR_SIZE, value_uniform(bytes));
}

static bool needs_more(const IrNode *query, int64_t asked, const RoutineCall *call, int64_t items) {
    const ScratchGrowth growth = call->routine->scratch;
    const ScratchGrowth had = query->function->model->routine->scratch;
    if (!had || !growth || had > growth) return false;
    if (growth == SCRATCH_PER_ITEM && had < growth) return items >= MANY_ITEMS && items >= asked;
    if (query->function != call->node->function) return false;
    if (growth == SCRATCH_BOUNDED) return asked <= ONE_TILE && items >= MANY_ITEMS;
    return items >= (growth == SCRATCH_PER_ITEM ? MANY_ITEMS : MANY_TILES) && items / SURE_RATIO >= asked;
}

// Code that compares the size with another may have seen to it.
static bool is_too_small(const RoutineCall *call, Scalar bytes) {
    Path *path = call->path;
    const Symbol *size = bytes.term ? symbols_leaf(path->symbols, bytes) : NULL;
    const Scalar *asked =
        size && !size->conditions ? g_hash_table_lookup(path->answers, items_key(size)) : NULL;
    const Scalar items = routine_argument(call, "num_items", 0);
    if (!asked || asked->certainty != EXACT || items.certainty != EXACT ||
        !needs_more(size->origin, asked->number, call, items.number))
        return false;
    path_refuse(path, &(Refusal){.kind = REFUSED_SCRATCH,
                                 .actor = path_actor(path, ACTOR_LIBRARY, call->node),
                                 .bound = size->origin->function == call->node->function
                                              ? NULL
                                              : size->origin->function->name,
                                 .given = asked->number,
                                 .least = items.number,
                                 .cause = {.node = size->origin}});
    return true;
}

static bool is_operand(const RoutineCall *call, uint32_t position) {
    for (const Operand *operand = call->routine->operands; operand->name; operand++)
        if (routine_position(call->routine, operand->name) == position) return true;
    return false;
}

// Other forms take an environment, or no storage.
static bool has_usual_form(const RoutineCall *call) {
    const IrType *size = call->node->children[1]->type;
    const IrNode *items = routine_node(call, "num_items");
    const IrNode *stream = routine_node(call, "stream");
    return size->kind == TYPE_POINTER && size->element->kind == TYPE_INTEGER &&
           g_str_has_suffix(size->name, "&") && (!items || items->type->kind == TYPE_INTEGER) &&
           !is_object_argument(stream) && !is_object_argument(call->node->children[0]);
}

bool scratch_call(const RoutineCall *call) {
    Path *path = call->path;
    const Scalar storage = call->operands[0].one;
    if (!has_usual_form(call)) return false;
    if (scalar_is(storage, 0)) {
        answer_size(call);
        return true;
    }
    // Storage that may be null, as an empty vector's is, may make this the first call.
    const Region *region = path_region(path, storage);
    if (!region || storage.marks & MARK_MAYBE_NULL || scalar_is(region->size, 0)) return false;
    const Scalar bytes = machine_load(path->machine, call->node, call->operands[1], &IR_SIZE).one;
    const bool is_short = is_too_small(call, bytes) || is_too_small(call, region->size);
    const Work work = work_begin(call, routine_argument(call, "stream", 0), routine_node(call, "stream"));
    // A size that was not asked for may promise more than is used.
    const bool is_asked = bytes.term && !is_short;
    work_touch(&work,
               (Stretch){storage, is_asked ? bytes : size_unknown(),
                         scalar_exact(call->routine->scratch >= SCRATCH_PER_TILE), NULL, OPERAND_WRITTEN});
    operands_touch(call, &work);
    for (uint32_t position = 3; position < call->node->count; position++)
        if (!is_operand(call, position))
            path_escape(path, call->node->children[position - 1], call->operands[position - 1].one, false);
    return true;
}
