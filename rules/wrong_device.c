// Something that belongs to one GPU is used on another, where CUDA forbids that.
#include "rules/support/report.h"

static const char *const RESOURCES[] = {[MISPLACED_BUFFER] = "memory",     [MISPLACED_POOL] = "pool",
                                        [MISPLACED_VARIABLE] = "variable", [MISPLACED_STREAM] = "stream",
                                        [MISPLACED_EVENT] = "event",       [MISPLACED_TIMING] = "timing",
                                        [MISPLACED_HANDLE] = "handle"};

static const char *say_problem(Report *report, const Misplacement *fact) {
    const char *actor = say_actor(report, &fact->use.actor), *name = say_buffer(report, &fact->use.buffer);
    switch (fact->kind) {
    case MISPLACED_BUFFER:
    case MISPLACED_POOL:
        return say(report, "%s runs on device %d and uses %s, which is on device %d, with no %s", actor,
                   fact->user, name, fact->owner,
                   fact->kind == MISPLACED_POOL ? "access to its pool" : "peer access");
    case MISPLACED_VARIABLE:
        return say(report, "%s reads device %d's copy of %s, but only device %d's was filled", actor,
                   fact->user, name, fact->owner);
    case MISPLACED_STREAM:
        return say(report, "%s is launched on device %d, but into %s, a stream of device %d", actor,
                   fact->user, name, fact->owner);
    case MISPLACED_EVENT:
        return say(report, "%s records %s, an event of device %d, on a stream of device %d", actor, name,
                   fact->owner, fact->user);
    case MISPLACED_TIMING:
        return say(report, "%s compares %s, an event of device %d, with one of device %d", actor, name,
                   fact->owner, fact->user);
    default:
        return say(report, "%s runs on device %d, but with %s, a handle of device %d", actor, fact->user,
                   name, fact->owner);
    }
}

static const char *remedy(const Misplacement *fact) {
    if (fact->thread) return "each thread has its own current device, so call cudaSetDevice in this one";
    switch (fact->kind) {
    case MISPLACED_BUFFER:
        return "call cudaSetDevice first, copy the data over, or call cudaDeviceEnablePeerAccess";
    case MISPLACED_POOL:
        return "call cudaSetDevice first, or cudaMemPoolSetAccess; peer access leaves pools out";
    case MISPLACED_VARIABLE: return "copy to it once for each device, after cudaSetDevice";
    case MISPLACED_EVENT: return "create the event while the stream's device is current";
    case MISPLACED_TIMING: return "time each device with two events of its own";
    default: return "call cudaSetDevice first, or create one for each device";
    }
}

void check_wrong_device(Report *report) {
    FOR_EACH_FACT(Misplacement, fact, report->facts->misplacements) {
        const BufferUse *use = &fact->use;
        Finding *finding = report_at(report, fact->is_certain ? SEVERITY_ERROR : SEVERITY_WARNING,
                                     place_range(use->actor.place), "%s", say_problem(report, fact));
        if (use->is_dereferenced && use->actor.launch)
            finding_relate(finding, place_range(use->access.place), "the kernel %s it here",
                           say_verb(use->access.kind));
        if (fact->filled_at.node)
            finding_relate(finding, place_range(fact->filled_at), "it is filled here, on device %d",
                           fact->owner);
        else
            relate_origin(report, finding, &use->buffer);
        relate_origin(report, finding, &fact->other);
        if (fact->selected_at)
            finding_relate(finding, fact->selected_at->range, "device %d is made current here", fact->user);
        if (fact->thread && fact->thread->range.file)
            finding_relate(finding, fact->thread->range, "a thread that is started here begins on device 0");
        relate_callers(finding, use->actor.place);
        finding_help(finding, "%s", remedy(fact));
        witness_set_text(finding, "resource", RESOURCES[fact->kind]);
        witness_set_text(finding, "use", actor_call_name(&use->actor));
        witness_set_number(finding, "owner", fact->owner);
        witness_set_number(finding, "device", fact->user);
    }
}
