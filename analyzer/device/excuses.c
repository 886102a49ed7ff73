// Unordered accesses that are taken to be meant, or harmless.
#include "analyzer/device/run.h"

#include "analyzer/ir/query.h"

// Blocks are told apart only if the kernel tells them apart, or there are surely several.
static bool has_rival_blocks(const Run *run) {
    for (int axis = 0; axis < 3; axis++)
        if (run->grid[axis].number > 1 &&
            (run->grid[axis].certainty == EXACT || run->profile->uses_block_axis[axis]))
            return true;
    return false;
}

typedef struct {
    const IrField *field;
    bool is_found;
} FieldSearch;

static void find_use_of_copy(const IrNode *node, void *context) {
    FieldSearch *search = context;
    search->is_found |=
        node->kind == IR_FIELD && node->field == search->field && node->children[0]->kind != IR_INDEX;
}

// `Body other = bodies[j]` reads every field, but one that is never looked at can do no harm.
static bool copies_unused_field(const Run *run, const Event *read, const Event *write) {
    const IrNode *copy = read->place.node;
    const IrNode *store = write->place.node;
    if (read->kind != ACCESS_READ || copy->kind != IR_COPY || !ir_is_local(copy->children[0]) ||
        (store->kind != IR_STORE && store->kind != IR_UPDATE) || store->children[0]->kind != IR_FIELD)
        return false;
    FieldSearch search = {store->children[0]->field, false};
    g_autoptr(GPtrArray) functions = ir_reachable(device_program(run->device), run->launch->kernel);
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *function = functions->pdata[i];
        if (function->body) ir_walk(function->body, find_use_of_copy, &search);
    }
    return !search.is_found;
}

// Whether the code may be right after all, by a pattern that is common and that the analysis can't rule out.
bool race_is_excused(const Run *run, const View *view, const Event *first, const Event *second) {
    const Event *write = second->kind != ACCESS_READ ? second : first;
    const Event *other = write == second ? first : second;
    const bool across_blocks = first->block != second->block;
    // Nobody counts what can happen only once.
    if (first->is_tally && first->place.node == second->place.node && !across_blocks && !run->has_protocol)
        return false;
    if (!view->is_shared && copies_unused_field(run, other, write)) return true;
    // An unknown guard may let just one thread through.
    if (first->may_be_few && second->may_be_few &&
        (write->is_contended || first->place.node == second->place.node || across_blocks))
        return true;
    if (first->is_on_data && second->is_on_data && (!view->is_shared || run->has_protocol)) return true;
    if (across_blocks && !has_rival_blocks(run)) return true;
    // A plain read that only spares an atomic, starts a compare-and-swap, or spins on a flag.
    if (write->kind == ACCESS_ATOMIC && other->kind == ACCESS_READ)
        return !view->is_shared || write->is_comparison ||
               (write->is_exchange && other->round && run->has_protocol) ||
               (write == second && write->is_on_data);
    return false;
}
