#include "analyzer/eval/cycles.h"

#include "analyzer/ir/query.h"

enum { MAX_FIELDS = 4, MAX_STAGES = 8 };

typedef struct {
    uint32_t slot;
    uint64_t created_at; // Of its variable.
    Cell cell;
} Cycle;

static bool reads(const IrNode *node, const IrVariable *variable) {
    bool is_read = ir_is_local(node) && node->variable == variable;
    for (uint32_t i = 0; !is_read && i < node->count; i++) is_read = reads(node->children[i], variable);
    return is_read;
}

// Of a literal, or of a difference such as `STAGES - 1`; 0 for anything else.
static int64_t constant_of(const IrNode *node) {
    node = ir_without_conversions(node);
    if (node->kind != IR_BINARY || node->op != OP_SUBTRACT)
        return node->kind == IR_INTEGER ? node->number : 0;
    const int64_t left = constant_of(node->children[0]), right = constant_of(node->children[1]);
    return left > 0 && right > 0 ? left - right : 0;
}

static int64_t period_of(IrOperator op, const IrNode *right) {
    right = ir_without_conversions(right);
    const int64_t constant = constant_of(right);
    const bool is_named = right->kind == IR_LOAD && ir_is_local(right->children[0]);
    if (op == OP_EQUAL || (op == OP_XOR && (constant || is_named))) return 2;
    const int64_t stages = op == OP_REMAINDER ? constant : op == OP_AND ? constant + 1 : 1;
    return stages > 1 && stages <= MAX_STAGES ? stages : 1;
}

static bool adds(const IrNode *node) {
    bool is_sum = (node->kind == IR_BINARY || node->kind == IR_UPDATE) && node->op == OP_ADD;
    for (uint32_t i = 0; !is_sum && i < node->count; i++) is_sum = adds(node->children[i]);
    return is_sum;
}

// Of `a = a == 2 ? 0 : a + 1` and of `if (++a == 3) a = 0`, where `branch` assigns `variable` or gives its
// value.
static int64_t period_of_wrap(const IrNode *branch, const IrVariable *variable) {
    const IrNode *test = ir_without_conversions(branch->children[0]);
    if (test->kind != IR_BINARY || !ir_is_comparison(test->op) || !reads(test->children[0], variable))
        return 1;
    const int64_t limit = constant_of(test->children[1]);
    if (limit < 1 || limit > MAX_STAGES) return 1;
    const bool steps_after_test = adds(branch) && !adds(test);
    return limit + steps_after_test + (test->op == OP_GREATER || test->op == OP_LESS_EQUAL);
}

// Of `a ^= 1`, `a = !a`, `a = 1 - a`, `a = (a + 1) % 3` and their kin.
static int64_t period_of_assignment(const IrNode *node) {
    if (node->kind == IR_UPDATE) return period_of(node->op, node->children[1]);
    const IrNode *value = ir_without_conversions(node->children[1]);
    if (value->kind == IR_IF) return period_of_wrap(value, node->children[0]->variable);
    if (value->kind != IR_BINARY || !reads(value, node->children[0]->variable)) return 1;
    const bool flips =
        value->op == OP_SUBTRACT && ir_without_conversions(value->children[0])->kind == IR_INTEGER;
    return flips ? 2 : period_of(value->op, value->children[1]);
}

// What an inner loop does is not done once in a round. `branch` is the `if` around the node, or NULL.
static int64_t longest_period(const IrNode *node, const IrNode *branch) {
    if (!node->assigns || (node->kind == IR_LOOP && !node->loop->runs_once)) return 1;
    const bool assigns =
        (node->kind == IR_STORE || node->kind == IR_UPDATE) && ir_is_local(node->children[0]);
    int64_t period = assigns ? period_of_assignment(node) : 1;
    if (assigns && branch && period == 1) period = period_of_wrap(branch, node->children[0]->variable);
    for (uint32_t i = 0; i < node->count; i++) {
        const int64_t inner = longest_period(node->children[i], node->kind == IR_IF && i ? node : branch);
        period = MAX(period, inner);
    }
    return period;
}

int64_t cycle_rounds_of(const IrNode *loop) {
    const int64_t periods[] = {longest_period(loop->children[1], NULL),
                               longest_period(loop->children[2], NULL)};
    return MAX(periods[0], periods[1]);
}

static bool is_exact(const Cell *cell) {
    return !cell->value.lanes && cell->value.one.certainty == EXACT && !cell->is_real;
}

GArray *cycles_note(Machine *machine) {
    GArray *cycles = g_array_new(false, false, sizeof(Cycle));
    for (uint32_t slot = 0; slot < machine->frame->function->slot_count; slot++) {
        const Region *region = machine->frame->slots[slot];
        for (uint32_t i = 0; region && region->cell_count <= MAX_FIELDS && i < region->cell_count; i++) {
            const Cycle cycle = {slot, region->created_at, region->cells[i]};
            if (is_exact(&cycle.cell)) g_array_append_val(cycles, cycle);
        }
    }
    return cycles;
}

static Cell *cell_of(const Machine *machine, const Cycle *cycle) {
    const Region *region = machine->frame->slots[cycle->slot];
    return region && region->created_at == cycle->created_at
               ? region_find(region, cycle->cell.key, cycle->cell.size)
               : NULL;
}

void cycles_confirm(const Machine *machine, GArray *cycles) {
    for (guint i = cycles->len; i-- > 0;) {
        const Cycle *cycle = &g_array_index(cycles, Cycle, i);
        const Cell *now = cell_of(machine, cycle);
        if (!now || !is_exact(now) || now->changed_at == cycle->cell.changed_at ||
            !scalar_same(&now->value.one, &cycle->cell.value.one))
            g_array_remove_index_fast(cycles, i);
    }
}

void cycles_restore(Machine *machine, const GArray *cycles) {
    for (guint i = 0; i < cycles->len; i++) {
        const Cycle *cycle = &g_array_index(cycles, Cycle, i);
        Cell *cell = cell_of(machine, cycle);
        if (!cell || cell->value.lanes) continue;
        cell->value.one = cycle->cell.value.one;
        cell->value.one.marks |= MARK_ROUND | MARK_UNEVEN;
    }
}
