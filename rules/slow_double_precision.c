// A literal or a call turns arithmetic on floats, in a kernel's loop, into FP64.
#include "rules/support/advice.h"

static void word(Report *report, const Advice *advice) {
    const Widening *widening = &advice->widening;
    const IrNode *cause = widening->cause;
    const char *source = cause->kind == IR_CALL ? cause->function->name : say_source(report, cause);
    Finding *finding = report_at(
        report, SEVERITY_NOTE, place_range(advice->place),
        "%s %s a double, so %" PRId64 " operation%s on floats %s done in FP64 in every round",
        source ? say(report, "'%s'", source) : "a constant", cause->kind == IR_CALL ? "takes" : "is",
        widening->operations, widening->operations == 1 ? "" : "s", widening->operations == 1 ? "is" : "are");
    finding_relate(finding, advice->loop->range, "the loop is here");
    finding_help(finding, "end each literal in 'f', as in 0.5f, and call the float functions, such as powf");
    witness_set_number(finding, "operations", widening->operations);
}

void check_slow_double_precision(Report *report) {
    report_advice(report, ADVICE_DOUBLE, word);
}
