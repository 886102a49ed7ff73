// Memory is released by a function of another family than the one that allocated it.
#include "rules/support/families.h"

static const char *right_releaser(const Provenance *provenance) {
    switch (provenance->family) {
    case FAMILY_MALLOC: return "free";
    case FAMILY_NEW: return g_str_has_suffix(provenance->allocator, "[]") ? "delete[]" : "delete";
    case FAMILY_DEVICE: return "cudaFree";
    case FAMILY_PINNED: return "cudaFreeHost";
    case FAMILY_ARRAY: return "cudaFreeArray";
    default: return NULL;
    }
}

static bool is_mismatch(const BufferUse *use) {
    const Provenance *provenance = &use->buffer.provenance;
    if (use->actor.kind != ACTOR_RELEASE || use->family == provenance->family ||
        use->family == FAMILY_HANDLE || provenance->released.node)
        return false;
    if (provenance->family) return use->family >= FAMILY_DEVICE || provenance->family >= FAMILY_DEVICE;
    return use->family >= FAMILY_DEVICE && use->buffer.space == SPACE_PAGEABLE;
}

static void fix_releaser(Written *written, Finding *finding, const BufferUse *use, const char *right) {
    const IrNode *call = use->actor.place.node;
    const AllocatorFamily family = use->buffer.provenance.family;
    if (use->actor.launch || call->kind != IR_CALL || call->count != 1 ||
        (family != FAMILY_DEVICE && family != FAMILY_PINNED && family != FAMILY_MALLOC))
        return;
    const Token *name = written_span(written, call->range).first;
    if (!name || !token_is(name, call->function->name) ||
        !memory_kind_is_settled(written, call, 0, &use->buffer))
        return;
    // free() gives no result, and the others do. A macro that drops it in this build may check it in another.
    const bool keeps_result_type = family != FAMILY_MALLOC && use->family != FAMILY_MALLOC;
    if (keeps_result_type || (call->is_discarded && !token_is(name - 1, "( ,")))
        finding_fix(finding,
                    (SourceRange){call->range.file, name->line, name->column, name->line, name->end_column},
                    "%s", right);
}

void check_allocator_mismatch(Report *report) {
    Written *written = report->written;
    FOR_EACH_FACT(BufferUse, use, report->facts->uses) {
        if (!is_mismatch(use)) continue;
        const Provenance *provenance = &use->buffer.provenance;
        const IrNode *call = use->actor.place.node;
        const char *right = right_releaser(provenance);
        Finding *finding = report_at(
            report, SEVERITY_ERROR, place_range(use->actor.place), "%s%s releases %s, which %s",
            use->actor.call, use->actor.launch ? " in device code" : "", say_buffer(report, &use->buffer),
            provenance->allocator ? say(report, "came from %s", provenance->allocator)
                                  : "is a host variable");
        relate_origin(report, finding, &use->buffer);
        relate_callers(finding, use->actor.place);
        if (use->actor.launch) relate_launch(report, finding, use->actor.launch);
        if (call->kind == IR_CALL && call->function->owner)
            finding_help(finding, "give the smart pointer a deleter that calls %s", right);
        else if (right && use->actor.place.callers[0] && !use->actor.launch)
            finding_help(finding, "release it with %s; other callers may bring other kinds of memory here",
                         right);
        else if (right)
            finding_help(finding, "release it with %s%s", right, use->actor.launch ? ", on the host" : "");
        else
            finding_help(finding, "remove this call");
        fix_releaser(written, finding, use, right);
        witness_set_text(finding, "allocator", provenance->allocator);
        witness_set_text(finding, "releaser", use->actor.call);
        witness_set_text(finding, "right_releaser", right);
        witness_set(finding, "on_device", json_boolean(use->actor.launch != NULL));
        witness_set_amount(finding, "bytes", use->buffer.size);
    }
}
