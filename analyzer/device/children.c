// Launches made from device code. The child runs at once, as its first launching thread gives it.
#include "analyzer/device/run.h"

enum { MAX_NESTING = 2, CHILD_STEP_LIMIT = 3000000 };

typedef struct {
    Run *run;
    const IrNode *node;
    const LaunchFact *fact;
    bool has_own_stream; // One that device code created.
} Child;

static void check_pointer(const Child *child, Scalar pointer) {
    Run *run = child->run;
    const Region *region = memory_region(run->host->memory, pointer.region);
    const bool is_private = region && (region->space == SPACE_LOCAL || region->space == SPACE_SHARED);
    const bool changes_stream = region && region->space == SPACE_DEVICE_HEAP && child->has_own_stream;
    Hazard *hazard =
        is_private || changes_stream
            ? run_hazard(run, is_private ? HAZARD_PRIVATE_POINTER : HAZARD_HEAP_TO_CHILD, child->node, NULL)
            : NULL;
    run->has_private_argument |= is_private;
    if (!hazard) return;
    hazard->child = child->fact;
    hazard->buffer = buffer_of(run->host->symbols, region);
}

static void check_arguments(const Child *child, const Launch *launch) {
    for (uint32_t i = 0; i < MIN(launch->argument_count, launch->kernel->parameter_count); i++) {
        const Region *object = launch->kernel->parameters[i]->object
                                   ? memory_region(child->run->host->memory, launch->arguments[i].region)
                                   : NULL;
        if (!launch->kernel->parameters[i]->object) check_pointer(child, launch->arguments[i]);
        for (uint32_t j = 0; object && j < object->cell_count; j++)
            check_pointer(child, machine_first(child->run->machine, object->cells[j].value));
    }
}

static int nesting_of(const Run *run) {
    return run ? 1 + nesting_of(run->parent) : 0;
}

static void adopt(Run *run, Outcome outcome) {
    const Doubt *doubt = &run->machine->doubt;
    for (guint i = 0; i < outcome.hazards->len; i++) {
        Hazard *hazard = outcome.hazards->pdata[i];
        // Whether the child is launched with these values may be up to the data.
        const bool rests_on_arguments =
            hazard->kind == HAZARD_OVERRUN && !buffer_is_dynamic_shared(&hazard->buffer);
        if (!rests_on_arguments || !(doubt->forked || doubt->guessed || doubt->control_sizes))
            g_ptr_array_add(run->hazards, hazard);
    }
    Effects *effects = run->effects;
    g_array_append_vals(effects->footprints, outcome.effects->footprints->data,
                        outcome.effects->footprints->len);
    g_ptr_array_extend(effects->heap, outcome.effects->heap, NULL, NULL);
    effects->frees_heap |= outcome.effects->frees_heap;
    run->frees_unknown |= outcome.effects->frees_heap;
    g_ptr_array_unref(outcome.hazards);
    effects_free(outcome.effects);
}

void run_child_launch(Run *run, const IrNode *node, const Value *operands) {
    Launch launch;
    if (!launch_read(run->machine, node, operands, &launch) || g_ptr_array_find(run->child_sites, node, NULL))
        return;
    g_ptr_array_add(run->child_sites, (void *)node);
    KernelFacts *facts = device_facts(run->device);
    LaunchFact *child = device_describe(run->device, run->host, &launch);
    child->from_device = true;
    child->parent_threads = run->machine->width;
    g_ptr_array_add(facts->launches, child);
    const Region *stream =
        memory_region(run->host->memory, machine_first(run->machine, operands[LAUNCH_STREAM]).region);
    check_arguments(&(Child){run, node, child, stream && stream->space == SPACE_STREAM}, &launch);
    if (launch.kernel->body && !run->has_private_argument && nesting_of(run) <= MAX_NESTING)
        adopt(run, run_trials(run->device, run->host, &launch, run, CHILD_STEP_LIMIT));
}
