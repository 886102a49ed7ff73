// A copy's kind contradicts its two pointers.
#include "rules/support/families.h"

static bool contradicts(const Buffer *buffer, bool on_device) {
    return on_device ? space_is_host(buffer->space) : space_is_device(buffer->space);
}

static bool writes_device(CopyKind kind) {
    return kind == COPY_TO_DEVICE || kind == COPY_ON_DEVICE;
}
static bool reads_device(CopyKind kind) {
    return kind == COPY_TO_HOST || kind == COPY_ON_DEVICE;
}

static bool is_placed(const Buffer *buffer) {
    return space_is_host(buffer->space) || space_is_device(buffer->space);
}

static CopyKind right_kind(const Copy *copy) {
    if (!is_placed(&copy->target) || !is_placed(&copy->source)) return COPY_INFERRED;
    if (space_is_device(copy->target.space))
        return space_is_device(copy->source.space) ? COPY_ON_DEVICE : COPY_TO_DEVICE;
    return space_is_device(copy->source.space) ? COPY_TO_HOST : COPY_HOST_TO_HOST;
}

// Host memory that is mapped, or may be, has an address on the device too.
static bool is_wrong(const Copy *copy, const Buffer *side, bool on_device) {
    const bool may_be_mapped = side->space == SPACE_PAGEABLE
                                   ? side->provenance.is_lent && copy->kind == COPY_ON_DEVICE
                                   : side->provenance.is_mapped;
    return contradicts(side, on_device) && !(on_device && may_be_mapped);
}

static void advise(Written *written, Finding *finding, const Copy *copy, CopyKind right) {
    const IrNode *call = copy->actor.place.node;
    const CallModel *model = copy->actor.model;
    if (model->is_directed || !model->kind) {
        finding_help(finding, "check which pointer is the source, and which way the call copies");
        return;
    }
    const bool is_settled = memory_kind_is_settled(written, call, model->target - 1, &copy->target) &&
                            memory_kind_is_settled(written, call, model->source - 1, &copy->source);
    const bool may_serve_others = !is_settled && right != COPY_INFERRED && copy->actor.place.callers[0];
    finding_help(finding, "write %s%s; or, if the pointers are in the wrong order, put the destination first",
                 copy_kind_name(right),
                 may_serve_others ? ", or cudaMemcpyDefault if other callers copy another way" : "");
    const SourceRange kind = call->children[model->kind - 1]->range;
    if (is_settled && right != COPY_INFERRED && !copy->may_be_swapped &&
        written_token(written, kind, copy_kind_name(copy->kind)))
        finding_fix(finding, kind, "%s", copy_kind_name(right));
}

void check_memcpy_direction(Report *report) {
    Written *written = report->written;
    FOR_EACH_FACT(Copy, copy, report->facts->copies) {
        const bool target_is_wrong = is_wrong(copy, &copy->target, writes_device(copy->kind));
        if (copy->kind == COPY_INFERRED ||
            (!target_is_wrong && !is_wrong(copy, &copy->source, reads_device(copy->kind))))
            continue;
        const Buffer *wrong = target_is_wrong ? &copy->target : &copy->source;
        const CopyKind right = right_kind(copy);
        // The result is undefined either way, but the device can reach pinned memory, so it may well work.
        const bool is_pinned = (wrong->space == SPACE_PINNED || wrong->space == SPACE_REGISTERED) &&
                               copy->kind == COPY_ON_DEVICE;
        Finding *finding =
            report_at(report, is_pinned ? SEVERITY_WARNING : SEVERITY_ERROR, place_range(copy->actor.place),
                      "%s %s %s, but its %s is %s", copy->actor.call,
                      copy->actor.model->is_directed ? "copies as" : "is told", copy_kind_name(copy->kind),
                      target_is_wrong ? "destination" : "source", say_memory(wrong->space));
        relate_origin(report, finding, wrong);
        relate_callers(finding, copy->actor.place);
        advise(written, finding, copy, right);
        witness_set_text(finding, "call", copy->actor.call);
        witness_set_text(finding, "kind", copy_kind_name(copy->kind));
        witness_set_text(finding, "right_kind", copy_kind_name(right));
        witness_set_text(finding, "destination",
                         copy->target.space ? memory_space_name(copy->target.space) : NULL);
        witness_set_text(finding, "source",
                         copy->source.space ? memory_space_name(copy->source.space) : NULL);
        witness_set_amount(finding, "bytes", copy->bytes);
    }
}
