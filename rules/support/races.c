// Races between a kernel's threads, in shared or in global memory.
#include "rules/support/data.h"
#include "rules/support/families.h"
#include "rules/support/fixes.h"

#include <string.h>

static bool is_within_warp(const Hazard *hazard) {
    return hazard->first.lane / WARP_LANES == hazard->second.lane / WARP_LANES &&
           memcmp(hazard->first.block, hazard->second.block, sizeof hazard->first.block) == 0;
}

static const char *earlier_phrase(Report *report, const Hazard *hazard, bool in_other_round) {
    static const char *const VERBS[] = {"read", "write", "update"};
    const Access *earlier = &hazard->second;
    const char *round = in_other_round ? say(report, " from round %" PRId64, earlier->round) : "";
    if (earlier->kind == ACCESS_READ || hazard->first.kind != ACCESS_READ)
        return say(report, "may %s%s it%s",
                   earlier->place.node == hazard->first.place.node && !in_other_round ? "" : "still ",
                   VERBS[earlier->kind], round);
    return say(report, "may not yet have %s it%s", earlier->kind == ACCESS_WRITE ? "written" : "updated",
               round);
}

static void advise(Finding *finding, const Hazard *hazard, bool same_block, bool same_warp) {
    const Access *later = &hazard->first;
    const Access *earlier = &hazard->second;
    const bool is_one_place = later->place.node == earlier->place.node && !hazard->crosses_rounds;
    const bool has_atomic = later->kind == ACCESS_ATOMIC || earlier->kind == ACCESS_ATOMIC;
    const bool has_read = later->kind == ACCESS_READ || earlier->kind == ACCESS_READ;
    if (has_atomic && has_read && hazard->buffer.space != SPACE_SHARED)
        finding_help(finding, "use the value that the atomic function returns; if the read only spares an "
                              "atomic, drop it or make it 'volatile'");
    else if (hazard->data.count && later->place.node->kind != IR_UPDATE)
        finding_help(finding, "one of the two values is lost: read and write in one step, with an atomic "
                              "function such as atomicAdd, atomicMax or atomicMin");
    else if (is_one_place && later->place.node->kind == IR_UPDATE && same_block &&
             (hazard->buffer.space != SPACE_SHARED || hazard->data.count))
        finding_help(finding,
                     "use an atomic function such as atomicAdd, or give each thread its own element");
    else if (!same_block)
        finding_help(finding, "blocks run in any order: use atomics, give each block its own elements, or "
                              "split the kernel in two");
    else if (hazard->buffer.space != SPACE_SHARED && amounts_product(hazard->launch->grid) > 1 &&
             !hazard->is_block_local)
        finding_help(finding, "other blocks use this address too, and no barrier orders them: use atomics, "
                              "or split the kernel in two");
    else if (is_one_place)
        finding_help(finding, "use an atomic function, or let only one thread write each element");
    else if (same_warp)
        finding_help(finding, "the lanes of a warp don't run in step, even with 'volatile': put __syncwarp() "
                              "or __syncthreads() between the two accesses");
    else
        finding_help(finding, "put __syncthreads() between the two accesses%s",
                     hazard->crosses_rounds ? ", at the end of the loop's body" : "");
}

static void advise_on_protocol(Finding *finding, const OrderHazard *ordering) {
    switch (ordering->fault) {
    case LACKS_BARRIER_BEFORE_SIGNAL:
        finding_relate(finding, place_range(ordering->signal), "another thread signals for the block here");
        finding_help(finding, "put __syncthreads() before the signal: a fence covers only its own thread");
        break;
    case LACKS_BARRIER_AFTER_WAIT:
        finding_relate(finding, place_range(ordering->wait), "another thread waits for the block here");
        finding_help(finding, "put __syncthreads() after the wait, to hold back the rest of the block");
        break;
    case LACKS_ATOMIC_SCOPE:
        finding_help(finding, "the atomic counts only within its %s: widen its scope%s",
                     thread_scope_name(ordering->scope),
                     ordering->names_order ? "" : ", by dropping '_block'");
        break;
    default:
        finding_relate(finding, place_range(ordering->signal), "the child grid is launched here");
        finding_help(finding, ordering->precedes_child
                                  ? "put __syncthreads() before the launch"
                                  : "nothing waits for a child: move this into a kernel that is launched "
                                    "into cudaStreamTailLaunch");
    }
}

// The other party is no thread of this launch.
static void report_outsider(Report *report, const Hazard *hazard) {
    const OrderHazard *ordering = &hazard->ordering;
    const Access *own = &hazard->first;
    const Access *other = &hazard->second;
    const bool is_child = ordering->fault == LACKS_ORDER_WITH_CHILD;
    const Buffer named = buffer_as_kernel_names_it(hazard);
    const char *element = say_element(report, own, &named);
    Finding *finding = report_at(
        report, SEVERITY_WARNING, place_range(own->place), "%s %s %s %s",
        say_thread(report, hazard->launch, own, false), say_verb(own->kind), element,
        is_child ? say(report, "while a child grid that %s it may be running", say_verb(other->kind))
                 : say(report, "while %s may still be waiting for the flag",
                       say_thread(report, hazard->launch, other, false)));
    if (is_child) finding_relate(finding, place_range(other->place), "the child grid uses the buffer here");
    advise_on_protocol(finding, ordering);
    relate_callers(finding, own->place);
    relate_launch(report, finding, hazard->launch);
    witness_set_hazard(report, finding, hazard);
    witness_set(finding, "second", access_json(own, &hazard->buffer));
    if (is_child) witness_set(finding, "first", access_json(other, &hazard->buffer));
    witness_set_text(finding, "other_party", is_child ? "child" : "unseen");
}

static void report_race(Report *report, const Hazard *hazard) {
    const Access *later = &hazard->first;
    const Access *earlier = &hazard->second;
    const LaunchFact *launch = hazard->launch;
    const bool same_block = memcmp(later->block, earlier->block, sizeof later->block) == 0;
    const bool same_warp = is_within_warp(hazard);
    const bool in_other_round = hazard->crosses_rounds;
    const Buffer named = buffer_as_kernel_names_it(hazard);
    const char *element = say_element(report, later, &named);
    const char *other = say_thread(report, launch, earlier, !same_block);
    Finding *finding =
        report_at(report, SEVERITY_WARNING, place_range(later->place), "%s %s %s%s while %s %s%s",
                  say_thread(report, launch, later, !same_block), say_verb(later->kind), element,
                  in_other_round ? say(report, " in round %" PRId64, later->round) : "", other,
                  earlier_phrase(report, hazard, in_other_round), say_data(report, hazard));
    finding_relate(finding, place_range(earlier->place), "%s %s %s here", other, say_verb(earlier->kind),
                   element);
    relate_callers(finding, later->place);
    relate_callers(finding, earlier->place);
    relate_launch(report, finding, launch);
    if (hazard->ordering.fault)
        advise_on_protocol(finding, &hazard->ordering);
    else
        advise(finding, hazard, same_block, same_warp);
    fix_race(report, finding, hazard);
    witness_set_hazard(report, finding, hazard);
    witness_set(finding, "first", access_json(earlier, &hazard->buffer));
    witness_set(finding, "second", access_json(later, &hazard->buffer));
    witness_set(finding, "same_warp", json_boolean(same_warp));
    if (hazard->data.count) witness_set(finding, "data", data_json(hazard));
    witness_set_amount(finding, "allocated_bytes", hazard->buffer.size);
}

static bool is_within_line(const Hazard *hazard) {
    return place_range(hazard->first.place).line == place_range(hazard->second.place).line;
}

// An unrolled reduction makes one mistake at every step, and from a different line in each instantiation.
static bool repeats_a_step(const Report *report, const Hazard *hazard) {
    FOR_EACH_HAZARD(report, other, HAZARD_CONFLICT) {
        if (other == hazard) break;
        const IrFunction *kernel = other->launch->kernel;
        if (lacks_fence(&other->ordering) || kernel->pattern != hazard->launch->kernel->pattern ||
            other->buffer.space != hazard->buffer.space ||
            other->buffer.provenance.name != hazard->buffer.provenance.name)
            continue;
        const bool both_in_warp = is_within_warp(other) && is_within_warp(hazard);
        if ((is_within_line(other) && is_within_line(hazard) &&
             (hazard->buffer.space == SPACE_SHARED || both_in_warp)) ||
            (kernel != hazard->launch->kernel && both_in_warp))
            return true;
    }
    return false;
}

// Two children that nothing orders race on the very pointer that one hands to the other.
static bool is_reported_handover(const Report *report, const Hazard *hazard) {
    return hazard->ordering.fault == LACKS_ORDER_WITH_CHILD && hazard->first.type->kind == TYPE_POINTER &&
           is_reported(report, RULE_device_heap_cross_stream, place_range(hazard->ordering.signal));
}

void report_races(Report *report, bool in_shared_memory) {
    FOR_EACH_HAZARD(report, hazard, HAZARD_CONFLICT) {
        if (lacks_fence(&hazard->ordering) || repeats_a_step(report, hazard) ||
            is_reported_handover(report, hazard))
            continue;
        // The same two accesses may be met in either order.
        const bool is_known = is_reported(report, report->rule, place_range(hazard->first.place)) &&
                              is_reported(report, report->rule, place_range(hazard->second.place));
        if ((hazard->buffer.space == SPACE_SHARED) != in_shared_memory || is_known) continue;
        if (!hazard->ordering.has_outsider)
            report_race(report, hazard);
        else if (!is_reported(report, report->rule, place_range(hazard->second.place)))
            report_outsider(report, hazard);
    }
}
