// The buffers start sorted and unique, which any caller may give. One test at a time, their values are moved
// until threads get past the guards. Indices are made to repeat only where the program lets them.
#include "analyzer/device/trials/contents.h"

#include "analyzer/device/trials/run.h"

#include "analyzer/eval/operators.h"
#include "analyzer/ir/query.h"

#include <math.h>

enum {
    BYTE_VALUES = 256,
    HIGH_BYTE = 100,
    HIGH_START = 1000000,
    WIDE_STEP = 1048583 // A prime: indices that are this far apart meet only if they are cut down to a range.
};

typedef struct {
    Series *series;
    Samples *samples;
    Launch launch;
    GHashTable *turned; // The outcomes of comparisons that the data has been moved for.
    const Hazard *hazard;
    int64_t runs, started_at;
} Hunt;

static bool has_budget(const Hunt *hunt) {
    const Bench *bench = hunt->series->bench;
    const Budgets *budgets = &bench->facts->budgets;
    return hunt->runs < budgets->data_runs && bench_steps(bench) - hunt->started_at < budgets->data_steps;
}

static bool is_in_buffer(const Hazard *hazard) {
    const Amount size = hazard->buffer.size;
    const Access *access = &hazard->first;
    return access->offset.certainty != UNKNOWN && access->offset.number >= 0 &&
           (size.certainty == UNKNOWN || access->offset.number <= size.number - access->bytes);
}

static const Hazard *with_data(Arena *arena, const Hazard *found, const Samples *samples) {
    Hazard *hazard = arena_copy(arena, found, sizeof *found);
    DataFill *fills = ARENA_ARRAY(arena, DataFill, samples->count);
    hazard->data.at = fills;
    for (const SampleBuffer *sample = samples->at; sample < samples->at + samples->count; sample++)
        if (sample->fill.count) fills[hazard->data.count++] = sample->fill;
    return hazard;
}

// The second block is far enough from the first for a byte's values to have run out.
static void run_on_samples(Hunt *hunt) {
    const Series *series = hunt->series;
    Bench bench = *series->bench;
    bench.launch = &hunt->launch;
    const int64_t width = series->block[0].number;
    const int64_t second = MIN((BYTE_VALUES + width - 1) / width, series->grid[0].number - 1);
    Series *replay = series_new(&bench, series->block);
    samples_begin_run(hunt->samples);
    run_setup(replay, &(Setup){.names_block = second > 0, .block = {second}, .samples = hunt->samples}, NULL);
    hunt->runs++;
    hunt->hazard = NULL;
    for (guint i = 0; !hunt->hazard && i < replay->hazards->len; i++)
        if (is_in_buffer(replay->hazards->pdata[i]) && bench.tried->len <= FIRST_SAMPLE_BIT)
            hunt->hazard = with_data(bench.facts->arena, replay->hazards->pdata[i], hunt->samples);
    const GPtrArray *explanations = replay->ledger->explanations;
    for (guint i = 0; i < explanations->len; i++)
        ledger_explain(series->ledger, "on sample data: %s", (const char *)explanations->pdata[i]);
    series_free(replay);
}

// A search by key may be meant to match once. A test of a literal or a byte tells a kind, which many may
// have.
static bool may_hold_for_many(const SampleTest *test) {
    return test->sample->is_from_outside || test->sample->fill.type->size == 1 ||
           ir_without_conversions(test->node->children[test->is_left])->kind == IR_INTEGER;
}

// Moves the values so that every lane gives the wanted outcome. False if they can't be.
static bool turn(const SampleTest *test, bool wanted) {
    DataFill *fill = &test->sample->fill;
    const IrOperator op = test->node->op;
    const bool equates = op >= OP_EQUAL && wanted == (op == OP_EQUAL);
    const bool rises = comparison_holds(op, test->is_left ? 1 : -1) == wanted;
    double first = rises ? floor(fill->first - test->least) + 1 : ceil(fill->first - test->most) - 1;
    if (equates) first = test->other;
    if ((equates && !may_hold_for_many(test)) || !(fabs(first) <= UINT32_MAX) ||
        (fill->type->kind != TYPE_REAL && !type_holds(fill->type, (int64_t)first)))
        return false;
    fill->first = fill->type->kind == TYPE_REAL ? first : trunc(first);
    if (equates) fill->step = 0;
    return true;
}

// The test that stopped the threads is likeliest the last that they made.
static bool turn_next_test(Hunt *hunt) {
    const Samples *samples = hunt->samples;
    for (uint32_t i = samples->test_count; i-- > 0;) {
        const SampleTest *test = &samples->tests[i];
        if (samples->reached_at && test->first_met_at > samples->reached_at) continue;
        for (int wanted = true; wanted >= false; wanted--) {
            const bool is_too_rare = test->outcomes[wanted] < 2 && test->outcomes[!wanted];
            if (is_too_rare &&
                g_hash_table_add(hunt->turned, hash_key(hash_mix((uintptr_t)test->node, (uint64_t)wanted))) &&
                turn(test, wanted))
                return true;
        }
    }
    return false;
}

// A maximum needs a low start, and a minimum a high one.
static void run_from_both_starts(Hunt *hunt) {
    run_on_samples(hunt);
    SampleBuffer *updated = samples_latest(hunt->samples, samples_updated_bit(hunt->samples));
    if (hunt->hazard || !updated || !updated->fill.count || updated->fill.type->kind == TYPE_BOOL) return;
    const bool was_reached = hunt->samples->reached_at;
    const double start = updated->fill.first;
    const double high = updated->fill.type->size < IR_INT.size ? HIGH_BYTE : HIGH_START;
    updated->fill.first = start == 0 ? high : 0;
    run_on_samples(hunt);
    if (hunt->hazard || hunt->samples->reached_at || !was_reached) return;
    updated->fill.first = start;
    run_on_samples(hunt);
}

typedef struct {
    DataFill fills[MAX_SAMPLES];
    uint32_t count, test_count;
    bool is_reached;
} Position;

static Position position_of(const Samples *samples) {
    Position position = {
        .count = samples->count, .test_count = samples->test_count, .is_reached = samples->reached_at};
    for (uint32_t i = 0; i < samples->count; i++) position.fills[i] = samples->at[i].fill;
    return position;
}

// Ends with a hazard, or else with the update reached if that is enough, or with no test left to turn.
static void pass_guards(Hunt *hunt, bool needs_hazard) {
    Samples *samples = hunt->samples;
    g_hash_table_remove_all(hunt->turned);
    run_from_both_starts(hunt);
    while (!hunt->hazard && (needs_hazard || !samples->reached_at) && has_budget(hunt)) {
        const Position before = position_of(samples);
        if (!turn_next_test(hunt)) return;
        run_from_both_starts(hunt);
        if (hunt->hazard || samples->reached_at ||
            (!before.is_reached && samples->test_count >= before.test_count))
            continue;
        for (uint32_t i = 0; i < before.count; i++) samples->at[i].fill = before.fills[i];
        run_on_samples(hunt);
    }
}

// Those buffers, and all that lead to their elements.
static uint32_t with_pickers(const Samples *samples, uint32_t bits) {
    for (uint32_t known = 0; known != bits;) {
        known = bits;
        for (const SampleBuffer *sample = samples->at; sample < samples->at + samples->count; sample++)
            if (sample->fill.bit & bits) bits |= sample->picked_by;
    }
    return bits;
}

// Whatever picks the update's index, or guards it, must be open to any values: a list that the program worked
// out may be just what keeps the threads apart. An atomic at the same index owns up that they do meet.
static bool index_may_repeat(Samples *samples) {
    uint32_t open = samples_updated_bit(samples);
    if (samples->index_bits & samples->atomic_bits)
        open |= with_pickers(samples, samples->atomic_bits | samples->atomic_guard_bits);
    for (const SampleBuffer *sample = samples->at; sample < samples->at + samples->count; sample++)
        if (sample->is_from_outside) open |= sample->fill.bit;
    return !(with_pickers(samples, samples->index_bits | samples->guard_bits) & ~open);
}

// There are more threads than values that the index is cut down to, so any data makes two meet.
static bool meets_whatever_the_index(Hunt *hunt, SampleBuffer *index) {
    const uint32_t own = samples_updated_bit(hunt->samples);
    if (with_pickers(hunt->samples, hunt->samples->guard_bits) & ~own || index->picked_by ||
        index->fill.step == 0)
        return false;
    index->fill.step = WIDE_STEP;
    run_on_samples(hunt);
    return hunt->hazard;
}

static const Hazard *find_repeated_index(Hunt *hunt, bool must_repeat) {
    Samples *samples = hunt->samples;
    pass_guards(hunt, false);
    SampleBuffer *index = samples_latest(samples, samples->index_bits & ~samples_updated_bit(samples));
    // Ranges that start at numbers in a row overlap, so these are offsets, which are meant to lie apart.
    if (!index || !index->fill.count || (hunt->hazard && samples->update.walks_from_index)) return NULL;
    must_repeat =
        must_repeat || (!index_may_repeat(samples) && hunt->hazard && meets_whatever_the_index(hunt, index));
    if (!must_repeat && !index_may_repeat(samples)) return NULL;
    // A product with 0 would forget where it came from.
    if (index->fill.first == 0) index->fill.first = 1;
    index->fill.step = 0;
    pass_guards(hunt, true);
    return must_repeat || index_may_repeat(samples) ? hunt->hazard : NULL;
}

// The position of the hazard that stands for the update already, or the count of all.
static guint find_reported(const GPtrArray *hazards, const OpenUpdate *update) {
    for (guint i = 0; i < hazards->len; i++) {
        const Hazard *hazard = hazards->pdata[i];
        if (hazard->buffer.id == update->region &&
            (hazard->kind == HAZARD_CONFLICT || hazard->kind == HAZARD_OVERRUN))
            return i;
    }
    return hazards->len;
}

// It was found by counting threads and elements, and lacks only the data.
static bool is_pigeonhole(const Hazard *hazard, const OpenUpdate *update) {
    return update->is_scatter && hazard->kind == HAZARD_CONFLICT &&
           hazard->first.place.node == update->node && hazard->second.place.node == update->node &&
           hazard->first.offset.certainty == UNKNOWN;
}

// A test against a real that is unknown could go no known way.
static Launch with_known_reals(const Bench *bench) {
    Launch launch = *bench->launch;
    for (uint32_t i = 0; i < launch.argument_count; i++)
        if (launch.kernel->parameters[i]->type->kind == TYPE_REAL &&
            symbols_value(bench->host->symbols, launch.arguments[i]).certainty == UNKNOWN)
            launch.arguments[i] = scalar_real(1);
    return launch;
}

void search_contents(Series *series) {
    const Effects *effects = series->effects;
    const int64_t started_at = bench_steps(series->bench);
    if (!effects || !series->bench->tried || started_at > series->bench->facts->budgets.second_block_steps)
        return;
    for (const OpenUpdate *update = effects->updates; update < effects->updates + effects->update_count;
         update++) {
        GPtrArray *hazards = series->hazards;
        const guint known = find_reported(hazards, update);
        if (known < hazards->len && !is_pigeonhole(hazards->pdata[known], update)) continue;
        g_autofree Samples *samples = g_new0(Samples, 1);
        g_autoptr(GHashTable) turned = g_hash_table_new(NULL, NULL);
        samples->update = *update;
        Hunt hunt = {series, samples, with_known_reals(series->bench), turned, .started_at = started_at};
        if (!has_budget(&hunt)) return;
        if (update->is_scatter)
            hunt.hazard = find_repeated_index(&hunt, known < hazards->len);
        else
            pass_guards(&hunt, true);
        if (!hunt.hazard) continue;
        if (known < hazards->len) g_ptr_array_remove_index(hazards, known);
        g_ptr_array_insert(hazards, (gint)known, (void *)hunt.hazard);
    }
}
