#include "analyzer/device/trials/probe.h"

#include "analyzer/device/execute/executor.h"
#include "analyzer/device/trials/series.h"

// What setting up a run costs, however little its block does.
enum { SETUP_STEPS = 5000 };

LaunchFact *probe_describe(const Probe *probe) {
    Symbols *symbols = probe->host->symbols;
    Scalar block[3];
    for (int axis = 0; axis < 3; axis++) {
        const Scalar grid = symbols_value(symbols, probe->launch->grid[axis]);
        block[axis] = symbols_value(symbols, probe->launch->block[axis]);
        if (grid.certainty != EXACT || block[axis].certainty != EXACT || grid.number < 1 ||
            grid.number > (axis ? MAX_GRID_YZ : MAX_GRID_X))
            return NULL;
    }
    return block_is_valid(block)
               ? launch_describe(probe->facts->arena, probe->host, probe->launch, probe->profile)
               : NULL;
}

void *probe_key(const Probe *probe, uint64_t question) {
    return hash_key(hash_mix(
        hash_mix(probe->hash_numbers(probe->host, probe->launch), (uintptr_t)probe->steps), question));
}

bool probe_block(const Probe *probe, LaunchFact *fact, const int64_t index[3], EventHandler handle,
                 ProbeWatch *watch) {
    Budgets budgets = probe->facts->budgets;
    budgets.block_steps = budgets.probe_steps - *probe->steps;
    if (budgets.block_steps <= 0) return false;
    g_autoptr(Reach) reach = reach_new();
    Trial trial = {.program = probe->program,
                   .arena = probe->facts->arena,
                   .host = probe->host,
                   .launch = probe->launch,
                   .profile = probe->profile,
                   .budgets = &budgets,
                   .fact = fact,
                   .blocks = BLOCKS_FIRST,
                   .reach = reach};
    for (int axis = 0; axis < 3; axis++) {
        trial.grid[axis] = scalar_exact(fact->grid[axis].number);
        trial.block[axis] = scalar_exact(fact->block[axis].number);
        trial.block_index[0][axis] = scalar_exact(index[axis]);
        trial.block_index[0][axis].marks = (uint16_t)(MARK_BLOCK | MARK_BLOCK_X << axis);
    }
    g_autoptr(Execution) execution = execution_new(&trial);
    watch->execution = execution;
    for (EventKind kind = 0; kind < EVENT_KINDS; kind++) execution_listen(execution, kind, handle, watch);
    execution_run(execution);
    watch->execution = NULL;
    *probe->steps += execution->steps + SETUP_STEPS;
    return !execution->endings;
}
