// Data is handed over by a flag, a counter or a lock, without the fence that makes it visible.
#include "rules/support/data.h"
#include "rules/support/families.h"

static const char *say_signal(Report *report, const OrderHazard *ordering, Place place) {
    const char *name = place.node && place.node->count && place.node->kind != IR_ASSEMBLY
                           ? ir_name_of(place.node->children[0])
                           : NULL;
    const char *noun = ordering->is_lock ? "lock" : "flag";
    return name ? say(report, "the %s '%s'", noun, name) : say(report, "the %s", noun);
}

static const char *say_lack(Report *report, const OrderHazard *ordering) {
    const char *order = ordering->fault == LACKS_RELEASE ? "release" : "acquire";
    if (ordering->scope)
        return say(report, "with a fence that covers only its %s", thread_scope_name(ordering->scope));
    return ordering->names_order ? say(report, "with no fence and no %s order", order) : "with no fence";
}

static const char *say_release(Report *report, const Hazard *hazard, const char *element, bool with_block) {
    const OrderHazard *ordering = &hazard->ordering;
    const char *other = !ordering->has_outsider
                            ? say_thread(report, hazard->launch, &hazard->first, with_block)
                        : ordering->needed == THREAD_SCOPE_SYSTEM ? "the host"
                                                                  : "whoever waits for that";
    return say(report, "%s %s %s, and %s is then %s %s, so %s may find the old value",
               say_thread(report, hazard->launch, &hazard->second, with_block), say_verb(hazard->second.kind),
               element, say_signal(report, ordering, ordering->signal),
               ordering->is_lock ? "given back" : "set", say_lack(report, ordering), other);
}

static const char *say_acquire(Report *report, const Hazard *hazard, const char *element, bool with_block) {
    const OrderHazard *ordering = &hazard->ordering;
    return say(report, "%s %s %s after the wait for %s %s, so it may not see what %s wrote",
               say_thread(report, hazard->launch, &hazard->first, with_block), say_verb(hazard->first.kind),
               element, say_signal(report, ordering, ordering->wait), say_lack(report, ordering),
               say_thread(report, hazard->launch, &hazard->second, with_block));
}

static void advise(Finding *finding, const OrderHazard *ordering) {
    const bool releases = ordering->fault == LACKS_RELEASE;
    const char *fence = ordering->needed == THREAD_SCOPE_SYSTEM  ? "__threadfence_system()"
                        : ordering->needed == THREAD_SCOPE_BLOCK ? "__threadfence_block()"
                                                                 : "__threadfence()";
    if (ordering->scope)
        finding_help(finding, "widen the scope to take in the other side, as %s does", fence);
    else if (ordering->names_order)
        finding_help(finding, "give the %s order", releases ? "signal release" : "wait acquire");
    else if (releases)
        finding_help(finding, "put %s between the write and the signal%s", fence,
                     ordering->is_awaited ? ", and another after the wait" : "");
    else
        finding_help(finding, "put %s between the wait and the read", fence);
}

static void report_hand_over(Report *report, const Hazard *hazard) {
    const OrderHazard *ordering = &hazard->ordering;
    const bool releases = ordering->fault == LACKS_RELEASE;
    const bool with_block = ordering->needed > THREAD_SCOPE_BLOCK;
    const Buffer named = buffer_as_kernel_names_it(hazard);
    const char *element = say_element(report, releases ? &hazard->second : &hazard->first, &named);
    const Place place = releases ? ordering->signal : ordering->wait;
    Finding *finding = report_at(report, SEVERITY_WARNING, place_range(place), "%s",
                                 (releases ? say_release : say_acquire)(report, hazard, element, with_block));
    finding_relate(finding, place_range(hazard->second.place), "%s is written here", element);
    if (ordering->fence.node && ordering->fence.node != place.node)
        finding_relate(finding, place_range(ordering->fence), "this fence is too narrow");
    if (!ordering->has_outsider) {
        finding_relate(finding, place_range(releases ? ordering->wait : ordering->signal),
                       releases ? "the other side waits here" : "the other side signals here");
        finding_relate(finding, place_range(hazard->first.place), "%s is used here", element);
    }
    relate_callers(finding, place);
    relate_launch(report, finding, hazard->launch);
    advise(finding, ordering);
    witness_set_hazard(report, finding, hazard);
    witness_set(finding, "first", access_json(&hazard->second, &hazard->buffer));
    if (!ordering->has_outsider) witness_set(finding, "second", access_json(&hazard->first, &hazard->buffer));
    witness_set_text(finding, "lacks", releases ? "release" : "acquire");
    witness_set_text(finding, "scope", thread_scope_name(ordering->scope));
    witness_set_text(
        finding, "needed_scope",
        thread_scope_name(ordering->needed == THREAD_SCOPE_CLUSTER ? THREAD_SCOPE_DEVICE : ordering->needed));
}

void check_missing_fence(Report *report) {
    FOR_EACH_HAZARD(report, hazard, HAZARD_CONFLICT) {
        const OrderHazard *ordering = &hazard->ordering;
        // A hand-over that lacks both of its fences is one mistake.
        if (lacks_fence(ordering) && !is_reported(report, report->rule, place_range(ordering->signal)))
            report_hand_over(report, hazard);
    }
}
