// An allocation, a device-wide wait or a tiny copy in every round of a loop of launches.
#include "rules/support/advice.h"

static Finding *report_call(Report *report, const Advice *advice, const char *problem, const char *message) {
    const IrNode *call = advice->place.node;
    Finding *finding = report_at(report, SEVERITY_NOTE, call->range, "%s %s", call->function->name, message);
    finding_relate(finding, advice->loop->range, "the loop of launches is here");
    witness_set_text(finding, "problem", problem);
    witness_set_text(finding, "call", call->function->name);
    return finding;
}

static void word_allocation(Report *report, const Advice *advice) {
    finding_help(report_call(report, advice, "allocation",
                             "allocates once in every round, and each release waits for the whole GPU"),
                 "allocate once before the loop, or use cudaMallocAsync and cudaFreeAsync");
}

static void word_wait(Report *report, const Advice *advice) {
    finding_help(
        report_call(report, advice, "wait",
                    "empties the GPU's queue once in every round, though the host then uses no result"),
        "launches on one stream run in order, so wait once after the loop");
}

static void word_copy(Report *report, const Advice *advice) {
    finding_help(
        report_call(
            report, advice, "copy",
            say(report, "stops the host once in every round to move %s", say_bytes(report, advice->bytes))),
        "pass the value as an argument, keep it on the device, or copy it only every so many rounds");
}

void check_slow_host_loop(Report *report) {
    report_advice(report, ADVICE_ALLOCATION, word_allocation);
    report_advice(report, ADVICE_WAIT, word_wait);
    report_advice(report, ADVICE_TINY_COPY, word_copy);
}
