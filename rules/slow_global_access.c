// A warp's access to global memory touches far more sectors than its bytes need.
#include "rules/support/advice.h"

static void word(Report *report, const Advice *advice) {
    const TrafficAdvice *traffic = &advice->traffic;
    const char *name = traffic->access.name ? say(report, "'%s'", traffic->access.name)
                                            : say_buffer(report, &traffic->buffer);
    Finding *finding =
        report_traffic(report, advice,
                       say(report, "a warp %s %" PRId64 " sectors of %s here, where %" PRId64 " would do",
                           say_verb(traffic->access.kind), traffic->cost.taken, name, traffic->cost.needed));
    const IrNode *node = advice->place.node;
    const IrNode *address = node->children[node->kind == IR_COPY && !traffic->request.writes];
    if (address->kind == IR_FIELD)
        finding_help(finding, "keep '%s' in an array of its own, or load the whole struct at once",
                     address->field->name);
    else if (traffic->other_axis_fits)
        finding_help(finding, "make threadIdx.x the fastest index; if another access needs the present "
                              "order, turn the tile in shared memory");
    else
        finding_help(
            finding,
            "make threadIdx.x the fastest index, so that neighbouring threads take neighbouring elements");
}

void check_slow_global_access(Report *report) {
    report_advice(report, ADVICE_SECTORS, word);
}
