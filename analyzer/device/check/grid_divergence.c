// A barrier of the grid that one block reaches, and another doesn't or not as often.
#include "analyzer/device/check/checker.h"

typedef struct {
    Candidate candidate; // Of the block that came there last.
    int64_t visits[2];   // How often each block came, counting the rounds that were skipped.
    bool is_doubtful;
} Site;

typedef struct {
    Watch watch;
    GArray *sites;       // Of Site.
    GHashTable *choices; // The first block's decisions.
} GridDivergence;

static Site *site_at(GridDivergence *state, Place place) {
    if (!state->sites) state->sites = g_array_new(false, true, sizeof(Site));
    for (guint i = 0; i < state->sites->len; i++) {
        Site *site = &g_array_index(state->sites, Site, i);
        if (memcmp(&site->candidate.hazard.place, &place, sizeof place) == 0) return site;
    }
    return &g_array_index(g_array_set_size(state->sites, state->sites->len + 1), Site, state->sites->len - 1);
}

static void on_fence(void *context, const Event *event) {
    GridDivergence *state = context;
    const Execution *execution = state->watch.execution;
    const Machine *machine = execution->machine;
    if (!event->fence.spans_grid) return;
    Candidate candidate = candidate_here(execution, CANDIDATE_BARRIER, HAZARD_BARRIER, event->node);
    Site *site = site_at(state, candidate.hazard.place);
    int64_t *visits = &site->visits[execution->block_number];
    *visits = MAX(*visits + 1, machine_round(machine));
    site->is_doubtful |= machine->doubt.forked || machine->doubt.guessed || machine->doubt.on_data;
    candidate.hazard.first = execution_describe(
        execution, &(Instruction){.place = candidate.hazard.place, .block = execution->block_number},
        machine->ids[0], (Amount){0});
    site->candidate = candidate;
}

// The second block tends to take the other side of what is unknown, though all blocks would go one way.
static bool chose_otherwise(const GridDivergence *state) {
    GHashTableIter choices;
    g_hash_table_iter_init(&choices, state->choices);
    for (void *key = NULL, *truth = NULL, *other = NULL; g_hash_table_iter_next(&choices, &key, &truth);)
        if (g_hash_table_lookup_extended(state->watch.execution->decisions, key, NULL, &other) &&
            other != truth)
            return true;
    return false;
}

static void add_difference(const GridDivergence *state, const Site *site) {
    const Trial *trial = &state->watch.execution->trial;
    const int absent = site->visits[1] < site->visits[0];
    Candidate candidate = site->candidate;
    Hazard *hazard = &candidate.hazard;
    hazard->is_certain = false;
    hazard->barrier = (BarrierHazard){.is_of_grid = true};
    for (int axis = 0; axis < 3; axis++) {
        // Only a launch tells whether the grid fits the sizes.
        if (trial->grid[axis].sizes & GUESSED_SIZE && trial->grid[axis].number > 1 && hazard->sizes) return;
        hazard->first.block[axis] = trial->block_index[!absent][axis].number;
        hazard->barrier.absent_block[axis] = trial->block_index[absent][axis].number;
    }
    candidates_add(state->watch.candidates, (uintptr_t)hazard->place.node, &candidate);
}

static void on_block_end(void *context, G_GNUC_UNUSED const Event *event) {
    GridDivergence *state = context;
    const Execution *execution = state->watch.execution;
    if (execution->machine->ending || execution->trial.is_open) return;
    if (!execution->block_number) {
        state->choices = g_hash_table_new(NULL, NULL);
        GHashTableIter choices;
        g_hash_table_iter_init(&choices, execution->decisions);
        for (void *key = NULL, *truth = NULL; g_hash_table_iter_next(&choices, &key, &truth);)
            g_hash_table_insert(state->choices, key, truth);
        return;
    }
    if (!state->sites || !state->choices || chose_otherwise(state)) return;
    // The blocks may meet at barriers on different lines.
    int64_t surplus = 0;
    const Site *first = NULL;
    for (guint i = 0; i < state->sites->len; i++) {
        const Site *site = &g_array_index(state->sites, Site, i);
        if (site->is_doubtful) return;
        surplus += site->visits[0] - site->visits[1];
        if (!first && site->visits[0] != site->visits[1]) first = site;
    }
    if (surplus && first) add_difference(state, first);
}

static void finish(void *context) {
    GridDivergence *state = context;
    g_clear_pointer(&state->sites, g_array_unref);
    g_clear_pointer(&state->choices, g_hash_table_unref);
}

const Checker grid_divergence_checker = {.state_size = sizeof(GridDivergence),
                                         .on = {[EVENT_FENCE] = on_fence, [EVENT_BLOCK_END] = on_block_end},
                                         .finish = finish};
