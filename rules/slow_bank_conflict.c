// A warp's access to shared memory takes far more passes than it needs.
#include "rules/support/advice.h"

// Whether the warp would be served in as few passes as can be if each row had one more element.
static bool padding_helps(const TrafficAdvice *traffic, const IrType *row) {
    WarpRequest padded = traffic->request;
    if (row->kind != TYPE_ARRAY || !row->size || row->element->size != padded.bytes) return false;
    for (int lane = 0; lane < WARP_LANES; lane++)
        padded.offsets[lane] += padded.offsets[lane] / row->size * padded.bytes;
    const RequestCost cost = request_passes(&padded);
    return cost.taken <= 2 * cost.needed;
}

static void word(Report *report, const Advice *advice) {
    const TrafficAdvice *traffic = &advice->traffic;
    const RequestCost cost = traffic->cost;
    Finding *finding = report_traffic(report, advice,
                                      say(report,
                                          "%" PRId64 "-way bank conflict: a warp %s %s in %" PRId64
                                          " passes, where %" PRId64 " would do",
                                          cost.taken / cost.needed, say_verb(traffic->access.kind),
                                          say_buffer(report, &traffic->buffer), cost.taken, cost.needed));
    const IrVariable *tile = traffic->buffer.provenance.variable;
    if (!tile || tile->type->kind != TYPE_ARRAY || !tile->type->size ||
        !padding_helps(traffic, tile->type->element)) {
        finding_help(finding, "give neighbouring threads neighbouring elements, or pad the stride between "
                              "them to an odd number of elements");
        return;
    }
    const IrType *row = tile->type->element;
    finding_help(finding, "declare %s[%" PRId64 "][%" PRId64 "]", tile->name, tile->type->size / row->size,
                 row->size / row->element->size + 1);
    const int64_t padding = tile->type->size / row->size * row->element->size;
    if (amount_is(advice->launch->shared_bytes, 0) &&
        advice->launch->static_shared_bytes + padding <= DEFAULT_SHARED_BYTES)
        fix_tile(report, finding, traffic);
}

void check_slow_bank_conflict(Report *report) {
    report_advice(report, ADVICE_BANKS, word);
}
