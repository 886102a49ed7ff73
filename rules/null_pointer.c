// A kernel dereferences a pointer that is null, or was never assigned.
#include "rules/support/report.h"

static bool is_argument(const LaunchFact *launch, const char *name) {
    for (uint32_t i = 0; name && i < launch->argument_count; i++)
        if (scalar_is(launch->arguments[i].value, 0) &&
            !g_strcmp0(launch->arguments[i].parameter->name, name))
            return true;
    return false;
}

static const char *say_cause(Report *report, const Hazard *hazard) {
    const Provenance *provenance = &hazard->buffer.provenance;
    if (provenance->is_unassigned)
        return provenance->name ? say(report, "but the host never assigns '%s'", provenance->name)
                                : "which is never assigned";
    return is_argument(hazard->launch, hazard->first.name) ? "which the launch passes as null"
                                                           : "which is null";
}

static bool is_repeat(const Report *report, const Hazard *hazard) {
    FOR_EACH_HAZARD(report, other, HAZARD_NULL) {
        if (other == hazard) break;
        if (other->launch->place.node == hazard->launch->place.node &&
            other->launch->kernel->pattern == hazard->launch->kernel->pattern &&
            !g_strcmp0(other->first.name, hazard->first.name))
            return true;
    }
    return false;
}

// The host may have meant to set a member of a struct on the device, and that store is the nearer cause.
static bool follows_host_store(const Report *report, const Hazard *hazard) {
    FOR_EACH_FACT(BufferUse, use, report->facts->uses) {
        if (!use->writes || !is_reported(report, RULE_device_pointer_on_host, place_range(use->actor.place)))
            continue;
        for (uint32_t i = 0; i < hazard->launch->argument_count; i++)
            if (hazard->launch->arguments[i].buffer.id == use->buffer.id) return true;
    }
    return false;
}

void check_null_pointer(Report *report) {
    FOR_EACH_HAZARD(report, hazard, HAZARD_NULL) {
        if (is_repeat(report, hazard) || follows_host_store(report, hazard)) continue;
        const Access *access = &hazard->first;
        const bool is_unassigned = hazard->buffer.provenance.is_unassigned;
        Finding *finding = report_at(
            report, hazard->is_certain ? SEVERITY_ERROR : SEVERITY_WARNING, place_range(access->place),
            "%s %s memory through %s, %s", say_thread(report, hazard->launch, access, access->block[0] > 0),
            say_verb(access->kind), access->name ? say(report, "'%s'", access->name) : "a pointer",
            say_cause(report, hazard));
        relate_callers(finding, access->place);
        relate_launch(report, finding, hazard->launch);
        finding_help(finding,
                     is_unassigned
                         ? "allocate the buffer; a helper that does so needs the pointer's address"
                         : "allocate the buffer before the launch, or test the pointer in the kernel");
        witness_set_hazard(report, finding, hazard);
        witness_set(finding, "access", access_json(access, NULL));
        witness_set_text(finding, "pointer", is_unassigned ? "unassigned" : "null");
    }
}
