// Makes findings, and adds the places that most of them share.
#include "rules/support/report.h"

const Hazard *next_hazard(const Report *report, HazardKind kind, guint *next) {
    const GPtrArray *hazards = report->facts->kernels.hazards;
    while (*next < hazards->len) {
        const Hazard *hazard = hazards->pdata[(*next)++];
        if (hazard->kind == kind) return hazard;
    }
    return NULL;
}

Finding *report_at(Report *report, Severity severity, SourceRange range, const char *format, ...) {
    va_list values;
    va_start(values, format);
    Finding *finding = finding_new(report->rule, severity, range, g_strdup_vprintf(format, values));
    va_end(values);
    g_ptr_array_add(report->findings, finding);
    return finding;
}

static bool points_at(const Finding *finding, SourceRange range) {
    for (guint i = 0; i < finding->related->len; i++)
        if (source_same_start(g_array_index(finding->related, RelatedPlace, i).range, range)) return true;
    return source_same_start(finding->range, range);
}

void relate_callers(Finding *finding, Place place) {
    if (place.node && place.callers[0] && !finding->caller.file &&
        source_same_start(place_range(place), finding->range))
        finding->caller = place.callers[0]->range;
    for (size_t i = 0; i < MAX_CALLERS && place.callers[i]; i++)
        if (!points_at(finding, place.callers[i]->range))
            finding_relate(finding, place.callers[i]->range, "reached from here");
}

void relate_launch(Report *report, Finding *finding, const LaunchFact *launch) {
    if (!launch || !launch->place.node) return;
    // A library that launches for the user picks the shape itself.
    if (launch->block_is_guessed || launch->grid[0].sizes & GUESSED_SIZE || launch->place.node->is_implicit)
        finding_relate(finding, launch->place.node->range, "'%s' is launched here", launch->kernel->name);
    else
        finding_relate(finding, launch->place.node->range,
                       "'%s' is launched here with a grid of %s and a block of %s", launch->kernel->name,
                       say_shape(report, launch->grid), say_shape(report, launch->block));
    g_array_index(finding->related, RelatedPlace, finding->related->len - 1).is_launch = true;
}

void relate_graph_launch(Finding *finding, const Actor *actor) {
    if (actor->graph.launch && !points_at(finding, actor->graph.launch->range))
        finding_relate(finding, actor->graph.launch->range, "the graph is launched here");
}

void relate_origin(Report *report, Finding *finding, const Buffer *buffer) {
    const Provenance *provenance = &buffer->provenance;
    const SourceRange range =
        provenance->variable ? provenance->variable->range : place_range(provenance->allocated);
    if (!range.file || points_at(finding, range)) return;
    const char *size = buffer->size.certainty == UNKNOWN
                           ? ""
                           : say(report, " with %s", say_bytes(report, buffer->size.number));
    if (provenance->variable)
        finding_relate(finding, range, "%s is declared here%s", say_buffer(report, buffer),
                       buffer_is_dynamic_shared(buffer) ? "" : size);
    else if (provenance->family == FAMILY_HANDLE)
        finding_relate(finding, range, "%s is created here", say_buffer(report, buffer));
    else
        finding_relate(finding, range, "%s is allocated here%s", say_buffer(report, buffer), size);
    relate_callers(finding,
                   (Place){.callers = {provenance->variable ? NULL : provenance->allocated.callers[0]}});
}

static void *place_key(RuleId rule, SourceRange range) {
    return hash_key(
        hash_mix(hash_mix((uintptr_t)range.file, rule), (uint64_t)range.line << 32 | range.column));
}

// The latest finding may still gain places, so it is not yet indexed.
bool is_reported(const Report *report, RuleId rule, SourceRange range) {
    PlaceIndex *index = report->index;
    const GPtrArray *findings = report->findings;
    for (; index->count + 1 < findings->len; index->count++) {
        const Finding *finding = findings->pdata[index->count];
        g_hash_table_add(index->places, place_key(finding->rule, finding->range));
        for (guint i = 0; i < finding->related->len; i++)
            g_hash_table_add(
                index->places,
                place_key(finding->rule, g_array_index(finding->related, RelatedPlace, i).range));
    }
    const Finding *latest = findings->len ? findings->pdata[findings->len - 1] : NULL;
    return range.file && latest &&
           (g_hash_table_contains(index->places, place_key(rule, range)) ||
            (latest->rule == rule && points_at(latest, range)));
}
