// Memory that nothing wrote is read, and the host gets to see what comes of it.
#include "rules/support/report.h"

// These leave a buffer unwritten, or read beyond what was written, as a result.
static bool has_nearer_cause(const Report *report, const UnwrittenRead *fact) {
    const SourceRange places[] = {place_range(fact->writer.place), place_range(fact->seen_at),
                                  place_range(fact->buffer.provenance.allocated),
                                  place_range(fact->launch ? fact->launch->place : fact->read.place)};
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = report->findings->pdata[i];
        // A copy that fails is blamed on one of its two sides, which may be the other.
        if (finding->rule == RULE_memcpy_direction || finding->rule == RULE_symbol_misuse) return true;
        for (size_t j = 0;
             finding->severity != SEVERITY_NOTE && finding->rule != report->rule && j < G_N_ELEMENTS(places);
             j++)
            if (is_reported(report, finding->rule, places[j])) return true;
    }
    return false;
}

static const char *say_reading(Report *report, const UnwrittenRead *fact) {
    const IrNode *read = fact->read.place.node;
    if (!read) return "the host reads";
    const char *verb = fact->accumulates ? "updates" : "reads";
    return fact->launch ? say(report, "kernel '%s' %s", fact->launch->kernel->name, verb)
                        : say(report, "%s %s", written_name(read->function), verb);
}

static Finding *report_short_write(Report *report, const UnwrittenRead *fact) {
    const Buffer *buffer = &fact->buffer;
    Finding *finding =
        report_at(report, SEVERITY_WARNING, place_range(fact->writer.place),
                  "%s writes %" PRId64 " of the %s of %s, and %s others%s", fact->writer.call,
                  fact->written_bytes, say_bytes(report, buffer->size.number), say_buffer(report, buffer),
                  say_reading(report, fact), say_assumptions(report, fact->assumptions, UINT32_MAX));
    if (fact->launch)
        finding_relate(finding, place_range(fact->read.place), "%s is read here",
                       say_element(report, &fact->read, buffer));
    else if (fact->read.place.node)
        finding_relate(finding, place_range(fact->read.place), "they are read here");
    relate_callers(finding, fact->writer.place);
    if (fact->slip == SLIP_ELEMENT_COUNT)
        finding_help(finding, "the size is in bytes, not elements: multiply it by the size of an element");
    else if (fact->slip == SLIP_POINTER_SIZE)
        finding_help(finding,
                     "this is the size of a pointer: give the count of elements times the size of one");
    else
        finding_help(finding, "write all the bytes that are read");
    witness_set_text(finding, "writer", fact->writer.call);
    witness_set_assumptions(report, finding, fact->assumptions, UINT32_MAX);
    return finding;
}

static Finding *report_no_write(Report *report, const UnwrittenRead *fact) {
    const Buffer *buffer = &fact->buffer;
    const Place place = fact->read.place.node ? fact->read.place : fact->seen_at;
    Finding *finding = report_at(report, SEVERITY_WARNING, place_range(place),
                                 "%s %s%s, which nothing has written", say_reading(report, fact),
                                 fact->read.place.node || buffer->space == SPACE_MANAGED ? "" : "a copy of ",
                                 say_buffer(report, buffer));
    relate_callers(finding, place);
    finding_help(finding, "new memory has arbitrary contents, though often zeros: %s",
                 buffer->provenance.is_tensor ? "create the tensor with zeros"
                 : fact->accumulates          ? "clear it first, with cudaMemset"
                                              : "fill it before it is read");
    return finding;
}

void check_global_uninitialized(Report *report) {
    FOR_EACH_FACT(UnwrittenRead, fact, report->facts->unwritten_reads) {
        if (has_nearer_cause(report, fact)) continue;
        Finding *finding =
            fact->writer.place.node ? report_short_write(report, fact) : report_no_write(report, fact);
        relate_launch(report, finding, fact->launch);
        if (fact->launch) relate_callers(finding, fact->launch->place);
        const SourceRange seen = place_range(fact->seen_at);
        if (seen.file && !source_same_start(seen, finding->range))
            finding_relate(finding, seen,
                           fact->read.place.node ? "the result is taken here" : "they are read here");
        relate_origin(report, finding, &fact->buffer);
        witness_set_text(finding, "memory", memory_space_name(fact->buffer.space));
        witness_set_amount(finding, "allocated_bytes", fact->buffer.size);
        witness_set_number(finding, "written_bytes", fact->written_bytes);
        witness_set_text(finding, "reader", fact->read.place.node ? "kernel" : "host");
        if (fact->launch) witness_set(finding, "access", access_json(&fact->read, &fact->buffer));
    }
}
