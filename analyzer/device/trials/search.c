#include "analyzer/device/trials/search.h"

#include "analyzer/device/trials/models.h"
#include "analyzer/device/trials/run.h"
#include "analyzer/device/trials/wishes.h"

#include <string.h>

typedef struct {
    Series *series;
    Guide guide;
    Wishes wishes;
    unsigned causes;
    GHashTable *done; // A hash of each run that was made.
    Setup fruitful;   // The latest that reached something new.
    int64_t runs, started_at;
    bool has_asked; // The solver.
} Search;

static void mark_sought(const IrNode *node, void *guide) {
    g_hash_table_add(((Guide *)guide)->sought, (void *)node);
}

// `bodies` holds those that have been looked into.
static bool mark_leads(Guide *guide, const IrNode *node, GHashTable *bodies) {
    bool leads = g_hash_table_contains(guide->sought, node);
    const IrNode *body = node->kind == IR_CALL ? node->function->body : NULL;
    if (body)
        leads |= g_hash_table_add(bodies, (void *)body) ? mark_leads(guide, body, bodies)
                                                        : g_hash_table_contains(guide->leads, body);
    for (uint32_t i = 0; i < node->count; i++) leads |= mark_leads(guide, node->children[i], bodies);
    if (leads) g_hash_table_add(guide->leads, (void *)node);
    return leads;
}

static void aim(Search *search) {
    Guide *guide = &search->guide;
    g_hash_table_remove_all(guide->sought);
    g_hash_table_remove_all(guide->leads);
    g_array_set_size(search->wishes.setups, 0);
    g_array_set_size(search->wishes.rounds, 0);
    search->causes = search->wishes.unsettled = 0;
    g_autoptr(GArray) all = series_missed(search->series);
    for (guint i = 0; i < all->len; i++) {
        const Missed *missed = &g_array_index(all, Missed, i);
        const unsigned causes = wish_for(search->series, missed, &search->wishes) & ~REACH_BY_HOST;
        search->causes |= causes;
        for (uint32_t j = 0; causes && j < missed->count; j++)
            ir_walk(missed->statements[j], mark_sought, guide);
    }
    g_autoptr(GHashTable) bodies = g_hash_table_new(NULL, NULL);
    if (search->causes) mark_leads(guide, search->series->bench->launch->kernel->body, bodies);
}

static uint64_t setup_hash(const Search *search, const Setup *setup) {
    uint64_t hash = setup->blocks + 4U * setup->is_open + 8U * setup->opens_block;
    for (int axis = 0; setup->names_block && axis < 3; axis++)
        hash = hash_mix(hash_mix(hash, (uint64_t)setup->block[axis]), (uint64_t)setup->first_block[axis]);
    for (uint32_t i = 0; i < setup->setting_count; i++)
        hash = hash_mix(hash, setup->settings[i].symbol->fingerprint + (uint64_t)setup->settings[i].value);
    for (guint i = 0; i < search->wishes.rounds->len; i++) {
        const LoopRound *wanted = &g_array_index(search->wishes.rounds, LoopRound, i);
        hash += hash_mix((uintptr_t)wanted->loop, (uint64_t)wanted->round);
    }
    return hash;
}

// A run that only steers is worth repeating as long as there is something new to steer by.
static bool take_if_new(Search *search, Setup setup, bool only_steers, Setup *next) {
    const uint64_t progress =
        hash_mix(g_hash_table_size(search->guide.sought), g_hash_table_size(search->guide.pins));
    *next = setup;
    return g_hash_table_add(search->done,
                            hash_key(setup_hash(search, &setup) + (only_steers ? progress : 0)));
}

// Runs on real values come first, since only they can blame an index in global memory.
static bool pick_next(Search *search, Setup *next) {
    const unsigned causes = search->causes;
    if (causes & REACH_BY_CHOICE && take_if_new(search, search->fruitful, true, next)) return true;
    for (guint i = 0; i < search->wishes.setups->len; i++)
        if (take_if_new(search, g_array_index(search->wishes.setups, Setup, i), false, next)) return true;
    // What a block does on seeing a flag must be checked against the block that raises it.
    const BlockChoice blocks = search->series->effects->waits ? BLOCKS_BOTH : BLOCKS_SECOND;
    if (causes & REACH_BY_CHOICE && amounts_product(search->series->grid) > 1 &&
        take_if_new(search, (Setup){.blocks = blocks}, true, next))
        return true;
    const unsigned unsettled = search->wishes.unsettled;
    const Setup open = {.blocks = BLOCKS_FIRST, .is_open = true, .opens_block = unsettled & REACH_BY_BLOCK};
    return unsettled & (REACH_BY_CHOICE | REACH_BY_SIZE | REACH_BY_BLOCK | REACH_TRAPPED) &&
           take_if_new(search, open, true, next);
}

static bool has_budget(const Search *search) {
    const Budgets *budgets = &search->series->bench->facts->budgets;
    return search->runs < budgets->search_runs &&
           bench_steps(search->series->bench) - search->started_at <= budgets->search_steps;
}

static void look_for_statements(Search *search) {
    Series *series = search->series;
    Setup next;
    aim(search);
    for (; search->causes && pick_next(search, &next); search->runs++) {
        series->has_spent_search = !has_budget(search);
        if (series->has_spent_search) return;
        // A run with the sizes unknown can blame little, so the solver has its turn first.
        if (next.is_open && !search->has_asked) {
            search->has_asked = true;
            replay_arrivals(series);
            aim(search);
            if (!search->causes) return;
        }
        const guint known = g_hash_table_size(series->reach->flags);
        run_setup(series, &next, &search->guide);
        if (g_hash_table_size(series->reach->flags) > known) search->fruitful = next;
        aim(search);
    }
}

// Each special block runs beside the one before, since those are the likeliest to share an address.
static void try_special_cases(Search *search) {
    Series *series = search->series;
    GArray *setups = g_array_set_size(search->wishes.setups, 0);
    g_array_set_size(search->wishes.rounds, 0);
    wish_for_special_cases(series, &search->wishes);
    const Setup *previous = NULL;
    for (guint i = 0; i < setups->len; i++) {
        Setup next = g_array_index(setups, Setup, i);
        if (next.names_block && previous && memcmp(previous->block, next.block, sizeof next.block) != 0)
            memcpy(next.first_block, previous->block, sizeof next.first_block);
        if (next.names_block) previous = &g_array_index(setups, Setup, i);
        if (!take_if_new(search, next, false, &next)) continue;
        const IrFunction *kernel = series->bench->launch->kernel;
        if (!has_budget(search)) {
            ledger_gap(series->ledger, GAP_BUDGET, kernel, kernel->range,
                       "not every block, round and value that a condition singles out was run");
            return;
        }
        search->runs++;
        run_setup(series, &next, &search->guide);
    }
}

void search_missed(Series *series) {
    g_autoptr(GHashTable) sought = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) leads = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) pins = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) setups = g_array_new(false, false, sizeof(Setup));
    g_autoptr(GArray) rounds = g_array_new(false, false, sizeof(LoopRound));
    Search search = {.series = series,
                     .guide = {sought, leads, pins, rounds},
                     .wishes = {setups, rounds, 0},
                     .done = done,
                     .fruitful = {.blocks = BLOCKS_FIRST},
                     .started_at = bench_steps(series->bench)};
    look_for_statements(&search);
    try_special_cases(&search);
}

static const char *hindrance_of(unsigned causes) {
    if (causes & REACH_BY_THREAD) return "no thread gets here in a block of the shape that was tried";
    if (causes & REACH_BY_ROUND) return "no round of the loop that was run gets here";
    if (causes & REACH_BY_BLOCK) return "no block that was run gets here";
    return "none of the values that were tried leads here";
}

void record_missed(Series *series) {
    const IrFunction *kernel = series->bench->launch->kernel;
    g_autoptr(GArray) all = series_missed(series);
    for (guint i = 0; i < all->len; i++) {
        const Missed *missed = &g_array_index(all, Missed, i);
        const unsigned causes = wish_for(series, missed, NULL);
        GapReason reason = GAP_NOT_REACHED;
        const char *detail = hindrance_of(causes);
        if (!causes) {
            reason = GAP_DEAD;
            detail = "no launch that was run leads here";
        } else if (causes == REACH_BY_HOST) {
            reason = GAP_HOST_NOT_REACHED;
            detail = "no path through the host code that was followed gives arguments that lead here";
        } else if (causes & REACH_LOST_JUMP) {
            reason = GAP_GOTO;
            detail = "a 'goto' before this is not followed to its end";
        } else if (causes & REACH_TRAPPED) {
            reason = GAP_TRAP;
            detail = "the kernel traps before it gets here";
        } else if (causes & REACH_EXHAUSTED || series->has_spent_search) {
            reason = GAP_BUDGET;
            detail = "the kernel's budget was spent before a run got here";
        }
        missed_record(series->reach, missed, series->ledger, reason, kernel, detail);
    }
}
