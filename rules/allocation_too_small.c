// A buffer is smaller than what is copied to it, or than what the host or a kernel takes it to be.
#include "rules/support/families.h"

typedef struct {
    const Buffer *buffer;
    const IrType *element;
    int64_t needed;
    const char *user, *assumptions;
    SourceRange range;
    bool is_certain;
} Shortfall;

static Finding *report_shortfall(Report *report, Shortfall shortfall) {
    const Buffer *buffer = shortfall.buffer;
    const IrType *element = shortfall.element;
    Finding *finding = report_at(report, shortfall.is_certain ? SEVERITY_ERROR : SEVERITY_WARNING,
                                 shortfall.range, "%s needs %s of %s, which has %" PRId64 "%s",
                                 shortfall.user, say_bytes(report, shortfall.needed),
                                 say_buffer(report, buffer), buffer->size.number, shortfall.assumptions);
    relate_origin(report, finding, buffer);
    if (element && element->size > 1 && !buffer->provenance.variable &&
        saturating_product(buffer->size.number, element->size) == shortfall.needed)
        finding_help(
            finding,
            "the size is in bytes, not elements: multiply it by the size of an element, here sizeof(%s)",
            element->name);
    else
        finding_help(finding, "compute the size once, and use it both for the buffer and here");
    witness_set_text(finding, "memory", memory_space_name(buffer->space));
    witness_set_amount(finding, "allocated_bytes", buffer->size);
    witness_set_number(finding, "needed_bytes", shortfall.needed);
    witness_set_element(finding, element);
    return finding;
}

static bool is_known(const Report *report, const Buffer *buffer) {
    const Place allocated = buffer->provenance.allocated;
    return is_reported(report, report->rule,
                       allocated.callers[0] ? allocated.callers[0]->range : place_range(allocated));
}

void check_allocation_too_small(Report *report) {
    FOR_EACH_FACT(BufferUse, use, report->facts->uses) {
        if (!use->overruns || use->offset.number < 0 || is_known(report, &use->buffer)) continue;
        Finding *finding = report_shortfall(
            report,
            (Shortfall){&use->buffer, use->type, use->offset.number + use->bytes.number,
                        say_actor(report, &use->actor), say_assumptions(report, use->assumptions, UINT32_MAX),
                        place_range(use->actor.place), !use->assumptions.count});
        relate_callers(finding, use->actor.place);
        witness_set_assumptions(report, finding, use->assumptions, UINT32_MAX);
        witness_set_conditions(report, finding, use->conditions);
        witness_set_text(finding, "call",
                         use->actor.kind == ACTOR_CALL ? "host" : actor_call_name(&use->actor));
        witness_set_text(finding, "role", use->writes ? "destination" : "source");
    }
    FOR_EACH_HAZARD(report, hazard, HAZARD_OVERRUN) {
        if (!blames_allocation(hazard) || is_known(report, &hazard->buffer)) continue;
        const LaunchFact *launch = hazard->launch;
        Finding *finding =
            report_shortfall(report, (Shortfall){&hazard->buffer, hazard->first.type, hazard->needed_bytes,
                                                 say(report, "kernel '%s'", launch->kernel->name),
                                                 say_assumptions(report, launch->assumptions, hazard->sizes),
                                                 place_range(hazard->place), hazard->is_certain});
        relate_launch(report, finding, launch);
        witness_set_hazard(report, finding, hazard);
        witness_set(finding, "access", access_json(&hazard->first, &hazard->buffer));
        witness_set_text(finding, "call", "kernel");
        witness_set_text(finding, "role", hazard->first.kind == ACCESS_READ ? "source" : "destination");
    }
}
