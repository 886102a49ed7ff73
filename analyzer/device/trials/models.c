// The solver only suggests inputs. They are run like any others, through the same checkers and triage.
#include "analyzer/device/trials/models.h"

#include "analyzer/device/trials/run.h"
#include "analyzer/device/trials/wishes.h"
#include "analyzer/ir/query.h"
#include "analyzer/solve/witness.h"

#include <string.h>

// A loop's first rounds always run.
enum { WATCHED_ROUNDS = 2, MAX_OPEN_SIZES = 3 };

static bool was_run(const Series *series, const int64_t block[3]) {
    bool is_first = true, is_last = true;
    for (int axis = 0; axis < 3; axis++) {
        is_first &= block[axis] == 0;
        is_last &= block[axis] == series->grid[axis].number - 1;
    }
    return is_first || is_last;
}

static void seek(const IrNode *node, void *sought) {
    g_hash_table_add(sought, (void *)node);
}

static void replay(Series *series, const Quest *quest, const Suggestion *suggestion) {
    g_autoptr(GHashTable) sought = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) leads = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) pins = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) rounds = g_array_new(false, false, sizeof(LoopRound));
    for (uint32_t i = 0; i < suggestion->round_count; i++)
        if (suggestion->rounds[i] >= WATCHED_ROUNDS &&
            g_hash_table_contains(series->skips, suggestion->loops[i]))
            g_array_append_vals(rounds, &(LoopRound){suggestion->loops[i], suggestion->rounds[i]}, 1);
    const bool has_size = quest->open && suggestion->size >= 0 && suggestion->size != quest->open->value;
    if (!has_size && !rounds->len && was_run(series, suggestion->blocks[0]) &&
        was_run(series, suggestion->blocks[1]))
        return;
    // A size that was chosen for one statement is trusted only there.
    for (int i = 0; i < 2 && suggestion->nodes[i]; i++) ir_walk(suggestion->nodes[i], seek, sought);
    Setup setup = {
        .names_block = true, .is_suggested = true, .setting_count = has_size, .has_sought_sizes = has_size};
    setup.settings[0] = (Setting){quest->open, suggestion->size, false};
    memcpy(setup.block, suggestion->blocks[1], sizeof setup.block);
    if (memcmp(suggestion->blocks[0], suggestion->blocks[1], sizeof setup.block) == 0)
        setup.blocks = BLOCKS_SECOND;
    else
        memcpy(setup.first_block, suggestion->blocks[0], sizeof setup.first_block);
    run_setup(series, &setup, &(Guide){sought, leads, pins, rounds});
}

// A race elsewhere in the kernel is no reason to stop looking for an overrun.
static bool has_answer(const Series *series) {
    for (guint i = 0; i < series->hazards->len; i++)
        if (((const Hazard *)series->hazards->pdata[i])->kind != HAZARD_CONFLICT) return true;
    return false;
}

static bool is_worth_asking(const Series *series, const Quest *quest) {
    return *quest->questions > 0 &&
           (quest->sought ? g_hash_table_size(quest->sought) : !has_answer(series)) &&
           bench_steps(series->bench) < series->bench->facts->budgets.model_steps;
}

static void pursue(Series *series, const Quest *quest) {
    if (!is_worth_asking(series, quest)) return;
    g_autoptr(GArray) suggestions = suggest_inputs(quest);
    for (guint i = 0; i < suggestions->len && (quest->sought || !has_answer(series)); i++) {
        const Suggestion *suggestion = &g_array_index(suggestions, Suggestion, i);
        replay(series, quest, suggestion);
        if (quest->sought) g_hash_table_remove(quest->sought, suggestion->nodes[0]);
    }
}

// Any size may be bent to reach a line, but only one that the user types may be blamed for a fault elsewhere.
static void pursue_with_sizes(Series *series, GHashTable *sought) {
    const Bench *bench = series->bench;
    int64_t questions = bench->facts->budgets.witness_questions;
    Quest quest = {bench->program, bench->facts, bench->host, bench->launch, series->block,
                   series->grid,   NULL,         sought,      &questions};
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    symbols_in_shape(bench->host->symbols, bench->launch->block, sizes);
    const guint shaping = sizes->len;
    for (uint32_t i = 0; i < bench->launch->argument_count; i++)
        symbols_in(bench->host->symbols, bench->launch->arguments[i], sizes);
    symbols_in_shape(bench->host->symbols, bench->launch->grid, sizes);
    if (amounts_product(series->grid) > 2 || g_hash_table_size(series->skips)) pursue(series, &quest);
    for (guint i = shaping, opened = 0; i < sizes->len && opened < MAX_OPEN_SIZES; i++) {
        quest.open = sizes->pdata[i];
        if (!quest.open->is_size || quest.open->is_fixed || quest.open->is_lost ||
            !(quest.sought || quest.open->source == SOURCE_TYPED_IN))
            continue;
        pursue(series, &quest);
        opened++;
    }
}

static void find_missed(const Series *series, GHashTable *sought) {
    g_autoptr(GArray) all = series_missed(series);
    for (guint i = 0; i < all->len; i++) {
        const Missed *missed = &g_array_index(all, Missed, i);
        if (wish_for(series, missed, NULL) & (REACH_BY_BLOCK | REACH_BY_ROUND | REACH_BY_SIZE))
            g_hash_table_add(sought, (void *)missed->statements[0]);
    }
}

// With the launch out of sight, a block or a size that goes wrong may be one that no caller gives.
static bool may_ask(const Series *series) {
    const Bench *bench = series->bench;
    const KernelFacts *facts = bench->facts;
    const uint32_t sizes =
        series->block_sizes | series->grid[0].sizes | series->grid[1].sizes | series->grid[2].sizes;
    return series->effects && bench->tried && bench->launch->place.node && !(sizes & GUESSED_SIZE) &&
           GPOINTER_TO_UINT(g_hash_table_lookup(facts->modelled, bench->launch->kernel->pattern)) <
               facts->budgets.model_launches;
}

void replay_arrivals(Series *series) {
    if (!may_ask(series)) return;
    g_autoptr(GHashTable) sought = g_hash_table_new(NULL, NULL);
    find_missed(series, sought);
    if (g_hash_table_size(sought)) pursue_with_sizes(series, sought);
}

void replay_suspicions(Series *series) {
    if (!may_ask(series)) return;
    pursue_with_sizes(series, NULL);
    GHashTable *modelled = series->bench->facts->modelled;
    void *pattern = series->bench->launch->kernel->pattern;
    g_hash_table_insert(modelled, pattern,
                        GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(modelled, pattern)) + 1));
}
