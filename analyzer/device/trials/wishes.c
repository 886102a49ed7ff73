#include "analyzer/device/trials/wishes.h"

#include "analyzer/device/trials/distances.h"

#include <math.h>

typedef struct {
    const Series *series;
    Wishes *wishes;
    bool wants_special_cases;
    unsigned explained; // The causes for which the condition has a comparison,
    unsigned pending;   // those for which one goes the other way in a block or round that can be run,
    unsigned unsettled; // and those for which there is no telling.
} Inquiry;

static bool is_equality(const Distance *distance) {
    return distance->node->kind == IR_CASE || distance->node->op >= OP_EQUAL;
}

static void add_setup(const Inquiry *inquiry, Setup setup) {
    if (inquiry->wishes) g_array_append_val(inquiry->wishes->setups, setup);
}

// What `x % 64` or `x & 63` comes round at, if that is an operand; else 0.
static int64_t period_of(const Distance *distance) {
    for (uint32_t i = 0; distance->node->kind == IR_BINARY && i < 2; i++) {
        const IrNode *operand = ir_without_conversions(distance->node->children[i]);
        if (operand->kind != IR_BINARY || (operand->op != OP_REMAINDER && operand->op != OP_AND)) continue;
        const IrNode *constant = ir_without_conversions(operand->children[1]);
        if (constant->kind == IR_INTEGER) return constant->number + (operand->op == OP_AND);
    }
    return 0;
}

// Where the distance comes to zero, given that it is the first sample's at `from` and grows by `slope`. For
// an order, the place beyond that follows. Returns how many places there are.
static int find_crossing(const Distance *distance, int64_t from, double slope, int64_t places[2]) {
    double steps = (double)-distance->first.distance / slope;
    if (steps <= 0 && period_of(distance) > 0) steps += (double)period_of(distance) / fabs(slope);
    places[0] = from + (int64_t)floor(CLAMP(steps, -0x1p40, 0x1p40));
    places[1] = places[0] + (steps < 0 ? -1 : 1);
    return is_equality(distance) ? 1 : 2;
}

static int64_t rank_of(const Series *series, const int64_t block[3], unsigned axes) {
    int64_t rank = 0;
    for (int axis = 2; axis >= 0; axis--)
        if (axes >> axis & 1) rank = rank * series->grid[axis].number + block[axis];
    return rank;
}

// False if the grid has no such block.
static bool wish_rank(const Inquiry *inquiry, const Distance *distance, unsigned axes, int64_t rank) {
    Setup setup = distance->setup;
    setup.blocks = BLOCKS_BOTH;
    setup.names_block = true;
    if (rank < 0) return false;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t extent = inquiry->series->grid[axis].number;
        setup.block[axis] = axes >> axis & 1 ? rank % extent : distance->first.block[axis];
        if (axes >> axis & 1) rank /= extent;
    }
    bool is_first = true;
    bool is_last = true;
    for (int axis = 0; axis < 3; axis++) {
        is_first &= !(axes >> axis & 1) || setup.block[axis] == 0;
        is_last &= !(axes >> axis & 1) || setup.block[axis] == inquiry->series->grid[axis].number - 1;
    }
    if (!rank && !(inquiry->wants_special_cases && (is_first || is_last))) add_setup(inquiry, setup);
    return !rank;
}

static void inquire_blocks(Inquiry *inquiry, const Distance *distance) {
    const Series *series = inquiry->series;
    const unsigned axes = (distance->marks & MARK_AXES) / MARK_BLOCK_X;
    if (!axes) return;
    inquiry->explained |= REACH_BY_BLOCK;
    bool is_grid_known = true;
    for (int axis = 0; axis < 3; axis++)
        is_grid_known &= !(axes >> axis & 1) || series->grid[axis].certainty == EXACT;
    if (!is_grid_known || distance->marks & MARK_UNEVEN) inquiry->unsettled |= REACH_BY_BLOCK;
    // One axis against another is furthest from its balance in the corners.
    if (distance->left.marks & MARK_AXES && distance->right.marks & MARK_AXES) {
        for (int axis = 0; axis < 3; axis++) {
            int64_t corner[3] = {0};
            corner[axis] = series->grid[axis].number - 1;
            if (axes >> axis & 1) wish_rank(inquiry, distance, axes, rank_of(series, corner, axes));
        }
        inquiry->pending |= REACH_BY_BLOCK;
        inquiry->unsettled |= is_equality(distance) ? REACH_BY_BLOCK : 0;
        return;
    }
    const int64_t from = rank_of(series, distance->first.block, axes);
    const int64_t run =
        distance->has_other_block ? rank_of(series, distance->other_block.block, axes) - from : 0;
    const int64_t pace = distance->is_uniform ? 1 : series->block[__builtin_ctz(axes)].number;
    const double slope =
        run && !(distance->marks & MARK_UNEVEN)
            ? (double)(distance->other_block.distance - distance->first.distance) / (double)run
            : (double)(distance->left.marks & MARK_AXES ? pace : -pace);
    int64_t ranks[2];
    const int count = find_crossing(distance, from, slope, ranks);
    for (int i = 0; i < count; i++)
        if (wish_rank(inquiry, distance, axes, ranks[i])) inquiry->pending |= REACH_BY_BLOCK;
}

static void inquire_rounds(Inquiry *inquiry, const Distance *distance) {
    if (distance->marks & MARK_ROUND) inquiry->explained |= REACH_BY_ROUND;
    // One that was first met after the skip has no early sample to show its pace.
    const bool is_met_late =
        (distance->left.marks | distance->right.marks) & MARK_ROUND && distance->first.nest[0].loop;
    if (distance->marks & MARK_ROUND && (distance->marks & MARK_UNEVEN || is_met_late))
        inquiry->unsettled |= REACH_BY_ROUND;
    for (size_t level = 0; level < MAX_NESTED_LOOPS; level++) {
        const Sample *next = &distance->next_round[level];
        const LoopRound from = distance->first.nest[level];
        const Skip *skip =
            next->nest[level].loop ? g_hash_table_lookup(inquiry->series->skips, from.loop) : NULL;
        if (!skip) continue;
        const double slope = (double)(next->distance - distance->first.distance) /
                             (double)(next->nest[level].round - from.round);
        int64_t rounds[2];
        const int count = find_crossing(distance, from.round, slope, rounds);
        for (int i = 0; i < count; i++) {
            if (rounds[i] < skip->first || rounds[i] > skip->last) continue;
            // A loop whose end is unknown can't be skipped through, so a far round stays out of reach.
            inquiry->unsettled |= skip->last == INT64_MAX ? REACH_BY_ROUND : 0;
            inquiry->pending |= REACH_BY_ROUND;
            if (!inquiry->wishes) continue;
            g_array_append_vals(inquiry->wishes->rounds, &(LoopRound){from.loop, rounds[i]}, 1);
            Setup setup = distance->setup;
            if (!rank_of(inquiry->series, distance->first.block, MARK_AXES / MARK_BLOCK_X))
                setup.blocks = BLOCKS_FIRST;
            add_setup(inquiry, setup);
        }
    }
}

// What one side must come to for the comparison to go the other way. An order gets a round number.
static int64_t goal_for(const Distance *distance, int64_t side, int64_t other) {
    if (is_equality(distance)) return side == other ? other + 1 : other;
    if (side > other)
        return other > 1 ? other / 2
                         : other - (other == 1 && distance->node->op != OP_GREATER &&
                                    distance->node->op != OP_LESS_EQUAL);
    return MAX(2 * other, 2);
}

// Whether the launch's shape, its buffers or any test of order depends on the size.
static bool measures(const Series *series, uint32_t bit) {
    const LaunchFact *fact = series->effects->fact;
    uint32_t sizes = series->block_sizes | fact->grid[0].sizes | fact->grid[1].sizes | fact->grid[2].sizes |
                     fact->shared_bytes.sizes;
    for (uint32_t i = 0; i < fact->argument_count; i++) sizes |= fact->arguments[i].buffer.size.sizes;
    GHashTableIter all;
    g_hash_table_iter_init(&all, series->distances);
    for (const Distance *distance = NULL; g_hash_table_iter_next(&all, NULL, (void **)&distance);)
        if (!is_equality(distance)) sizes |= distance->left.sizes | distance->right.sizes;
    return sizes & bit;
}

static void inquire_sizes(const Inquiry *inquiry, const Distance *distance) {
    const GPtrArray *tried = inquiry->series->bench->tried;
    if (!tried || !inquiry->wishes || !distance->is_uniform || distance->marks & MARK_BLOCK ||
        distance->setup.setting_count == MAX_SETTINGS)
        return;
    const bool is_left = distance->left.sizes & ~GUESSED_SIZE;
    const Scalar *side = is_left ? &distance->left : &distance->right;
    const int64_t goal =
        goal_for(distance, side->number, (is_left ? distance->right : distance->left).number);
    for (guint i = 0; i < tried->len; i++) {
        Symbol *symbol = tried->pdata[i];
        if (!(side->sizes & symbol->bit)) continue;
        const bool is_itself = side->fingerprint == symbol->fingerprint;
        const bool is_offset = is_itself || distance->marks & MARK_UNEVEN || !side->number ||
                               fingerprint_is_constant(side->fingerprint - symbol->fingerprint);
        const double value = is_offset ? (double)symbol->value + (double)goal - (double)side->number
                                       : (double)symbol->value * (double)goal / (double)side->number;
        if (value < (is_itself && is_equality(distance) ? -1 : 1) || value > 0x1p40) continue;
        Setup setup = distance->setup;
        const bool is_case =
            is_itself && is_equality(distance) && !(distance->left.sizes && distance->right.sizes);
        setup.tries_flag = is_case && (setup.tries_flag || !setup.has_sought_sizes) &&
                           !measures(inquiry->series, symbol->bit);
        setup.has_sought_sizes = true;
        setup.settings[setup.setting_count++] = (Setting){symbol, (int64_t)value, is_case};
        if (inquiry->wants_special_cases && !setup.tries_flag) return;
        add_setup(inquiry, setup);
        return;
    }
}

static void inquire(const IrNode *node, void *context) {
    Inquiry *inquiry = context;
    const Distance *distance = g_hash_table_lookup(inquiry->series->distances, node);
    if (!distance) return;
    inquire_blocks(inquiry, distance);
    inquire_rounds(inquiry, distance);
    if (distance->left.sizes | distance->right.sizes) inquiry->explained |= REACH_BY_SIZE;
    inquire_sizes(inquiry, distance);
}

typedef struct {
    Inquiry *inquiry;
    const IrVariable *variable;
} Definitions;

static void inquire_definition(const IrNode *node, void *context) {
    const Definitions *definitions = context;
    if (node->kind == IR_STORE && ir_is_local(node->children[0]) &&
        node->children[0]->variable == definitions->variable)
        ir_walk(node->children[1], inquire, definitions->inquiry);
}

// A condition may have been worked out beforehand, or in a helper.
static void inquire_through(const IrNode *node, void *context) {
    Inquiry *inquiry = context;
    const GPtrArray *functions = inquiry->series->bench->profile->functions;
    inquire(node, inquiry);
    if (node->type->kind != TYPE_BOOL) return;
    if (node->kind == IR_CALL && node->function->body) ir_walk(node->function->body, inquire, inquiry);
    for (guint i = 0; node->kind == IR_LOAD && ir_is_local(node->children[0]) && i < functions->len; i++) {
        const IrNode *body = ((const IrFunction *)functions->pdata[i])->body;
        if (body) ir_walk(body, inquire_definition, &(Definitions){inquiry, node->children[0]->variable});
    }
}

unsigned wish_for(const Series *series, const Missed *missed, Wishes *wishes) {
    Inquiry inquiry = {.series = series, .wishes = wishes};
    missed_walk_tests(series->reach, missed, inquire_through, &inquiry);
    // Where an operand that went both ways turns, the others may not have turned yet.
    if (inquiry.unsettled & REACH_BY_ROUND && missed->parent)
        ir_walk(missed->parent->children[0], inquire, &inquiry);
    unsigned causes = missed_flags(series->reach, missed) & ~(inquiry.explained & ~REACH_BY_SIZE);
    if (!series->block_sizes) causes &= ~REACH_BY_THREAD;
    if (wishes) wishes->unsettled |= causes | inquiry.unsettled;
    return causes | inquiry.unsettled | (wishes || series->has_spent_search ? inquiry.pending : 0);
}

static void inquire_special_case(const IrNode *node, void *context) {
    const Distance *distance = g_hash_table_lookup(((const Inquiry *)context)->series->distances, node);
    if (distance && is_equality(distance) && distance->is_uniform && distance->first.distance)
        inquire(node, context);
}

void wish_for_special_cases(const Series *series, Wishes *wishes) {
    Inquiry inquiry = {.series = series, .wishes = wishes, .wants_special_cases = true};
    const GPtrArray *functions = series->bench->profile->functions;
    for (guint i = 0; i < functions->len; i++) {
        const IrNode *body = ((const IrFunction *)functions->pdata[i])->body;
        if (body) ir_walk(body, inquire_special_case, &inquiry);
    }
}

static bool has_work(const IrNode *node) {
    const bool only_passes_on = node->kind <= IR_INDEX || node->kind == IR_UNARY || node->kind == IR_BINARY ||
                                node->kind == IR_SEQUENCE || node->kind >= IR_DECLARE ||
                                (node->kind == IR_LOAD && ir_is_local(node->children[0]));
    bool works = node->loss || !only_passes_on;
    for (uint32_t i = 0; !works && i < node->count; i++) works = has_work(node->children[i]);
    return works;
}

static bool needs_run(const IrNode *statement, G_GNUC_UNUSED void *context) {
    return has_work(statement) &&
           !(ir_always_leaves(statement, TRAIT_TRAPS) && !(statement->traits & TRAIT_WRITES));
}

GArray *series_missed(const Series *series) {
    return reach_missed(series->reach, series->bench->profile->functions, needs_run, NULL);
}
