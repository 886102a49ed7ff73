// Pointers that device code must not pass on to a child grid, or should not.
#include "analyzer/device/check/checker.h"

// A block of the heap that a child allocated.
typedef struct {
    uint32_t region;
    const LaunchFact *child;
    ChildStream stream;
    uint32_t stream_region, stream_waits;
} Birth;

typedef struct {
    Watch watch;
    Table births;
    guint birth_count;
} Children;

static Candidate candidate_for(const Watch *watch, HazardKind kind, const IrNode *node,
                               const Region *region) {
    Candidate candidate = candidate_here(watch->execution, CANDIDATE_CHILD, kind, node);
    candidate.hazard.buffer = buffer_of(watch->execution->trial.host->symbols, region);
    return candidate;
}

static const Birth *birth_of(Children *children, const Region *block) {
    for (guint i = 0; i < children->birth_count; i++)
        if (TABLE_AT(&children->births, Birth, i)->region == block->id)
            return TABLE_AT(&children->births, Birth, i);
    return NULL;
}

static bool changes_stream(const Birth *birth, const LaunchEvent *launch) {
    if (!birth) return launch->stream == CHILD_ON_CREATED;
    return birth->stream != CHILD_ON_UNKNOWN && launch->stream != CHILD_ON_UNKNOWN &&
           (birth->stream != launch->stream || birth->stream_region != launch->stream_region ||
            launch->stream == CHILD_ON_NEW);
}

static void check_block(Children *children, const Event *event, const Region *block, const Access *access) {
    const LaunchEvent *launch = &event->launch;
    const Birth *birth = birth_of(children, block);
    if (block->space != SPACE_DEVICE_HEAP || !changes_stream(birth, launch)) return;
    Candidate candidate = candidate_for(&children->watch, HAZARD_HEAP_TO_CHILD, event->node, block);
    if (access) candidate.hazard.first = *access;
    // A child starts after all that its parent did before the launch.
    candidate.hazard.handover =
        (ChildHandover){.consumer = launch->fact,
                        .sibling = birth ? birth->child : NULL,
                        .consumer_stream = launch->stream,
                        .sibling_stream = birth ? birth->stream : CHILD_ON_UNKNOWN,
                        .is_ordered = !birth || launch->stream == CHILD_ON_TAIL ||
                                      birth->stream_waits != children->watch.execution->stream_waits,
                        .is_argument = g_ptr_array_find((GPtrArray *)launch->passed, block, NULL)};
    candidates_add(children->watch.candidates, (uintptr_t)event->node, &candidate);
}

static void on_launch(void *state, const Event *event) {
    Children *children = state;
    const LaunchEvent *launch = &event->launch;
    for (guint i = 0; i < launch->passed->len; i++) {
        const Region *region = launch->passed->pdata[i];
        check_block(children, event, region, NULL);
        if (!space_is_private(region->space)) continue;
        Candidate candidate = candidate_for(&children->watch, HAZARD_PRIVATE_POINTER, event->node, region);
        candidate.hazard.child = launch->fact;
        candidates_add(children->watch.candidates, (uintptr_t)event->node + 1, &candidate);
    }
}

static void on_child_end(void *state, const Event *event) {
    Children *children = state;
    const Execution *execution = children->watch.execution;
    const LaunchEvent *launch = &event->launch;
    const GArray *footprints = launch->effects->footprints;
    const GArray *blocks = launch->effects->blocks;
    const guint first_own = children->birth_count;
    for (guint i = 0; i < blocks->len; i++)
        *TABLE_AT(&children->births, Birth, first_own + i) =
            (Birth){g_array_index(blocks, uint32_t, i), launch->fact, launch->stream, launch->stream_region,
                    execution->stream_waits};
    children->birth_count += blocks->len;
    for (guint i = 0; i < footprints->len; i++) {
        const Footprint *footprint = &g_array_index(footprints, Footprint, i);
        const Region *block = memory_region(execution->machine->memory, footprint->region);
        const Birth *birth = birth_of(children, block);
        // The host sees to the blocks of earlier launches.
        if ((footprint->is_touched || footprint->is_reached || footprint->released.node) &&
            (birth ? birth->child != launch->fact : block->owner == execution->machine))
            check_block(children, event, block, footprint->is_touched ? &footprint->access : NULL);
    }
}

static void finish(void *state) {
    g_free(((Children *)state)->births.elements);
}

const Checker child_arguments_checker = {.state_size = sizeof(Children),
                                         .on = {[EVENT_LAUNCH] = on_launch, [EVENT_CHILD_END] = on_child_end},
                                         .finish = finish};
