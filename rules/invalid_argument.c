// A call of the runtime or of a library that is going to be refused.
#include "rules/support/report.h"

typedef struct {
    const char *problem; // In the witness.
    const char *message, *help;
    const char *cause; // What is at Refusal.cause.
} Wording;

static Wording wording_of(Report *report, const Refusal *refusal) {
    switch (refusal->kind) {
    case REFUSED_PITCH:
        return (Wording){
            "pitch",
            say(report, "%s is %" PRId64 ", less than the %s of a row", refusal->parameter, refusal->given,
                say_bytes(report, refusal->least)),
            "a pitch is the distance between rows in bytes: give the one from cudaMallocPitch, or "
            "the width in bytes where rows have no padding",
            NULL};
    case REFUSED_LEADING_DIMENSION:
        return (Wording){
            "leading-dimension",
            say(report, "%s is %" PRId64 ", but the argument %s gives its matrix %" PRId64 " rows",
                refusal->parameter, refusal->given, refusal->bound, refusal->least),
            "cuBLAS stores matrices by columns: a leading dimension is at least the number of rows "
            "as the matrix is stored, before any transposition",
            NULL};
    case REFUSED_TRANSFORM_SIZE:
        return (Wording){"transform-size", say(report, "%s is %" PRId64, refusal->parameter, refusal->given),
                         "a transform's sizes and its batch are at least 1", NULL};
    case REFUSED_TRANSFORM_TYPE:
        return (Wording){"transform-type", say(report, "its plan was made for %s", refusal->bound),
                         "make a plan for each type of transform", "the plan is made here"};
    case REFUSED_SCRATCH:
        return (Wording){
            "scratch",
            say(report, "its temporary storage was sized for %" PRId64 " items%s, and it is given %" PRId64,
                refusal->given, refusal->bound ? say(report, " of %s", refusal->bound) : "", refusal->least),
            "ask for the size with a null pointer and the same arguments, and allocate the largest "
            "size that any call needs",
            "the size is asked for here"};
    case REFUSED_REGISTRATION:
        return (Wording){"registration", "the memory is registered already",
                         "register memory once, and call cudaHostUnregister before it is registered again",
                         "it is registered here"};
    case REFUSED_LATE_LIMIT: break;
    }
    if (g_strcmp0(refusal->parameter, "cudaLimitPrintfFifoSize") == 0)
        return (Wording){"late-limit", "a kernel that calls printf has been launched already",
                         "set the limit before the first launch", "printf is used here"};
    return (Wording){"late-limit", "a kernel that uses the device heap has been launched already",
                     "set the limit before the first launch", "the heap is first used here"};
}

void check_invalid_argument(Report *report) {
    FOR_EACH_FACT(Refusal, refusal, report->facts->refusals) {
        const Wording wording = wording_of(report, refusal);
        Finding *finding =
            report_at(report, refusal->assumptions.count ? SEVERITY_WARNING : SEVERITY_ERROR,
                      place_range(refusal->actor.place), "%s %s: %s%s", refusal->actor.call,
                      refusal->kind == REFUSED_TRANSFORM_TYPE ? "fails or gives wrong results" : "fails",
                      wording.message, say_assumptions(report, refusal->assumptions, UINT32_MAX));
        if (refusal->cause.node) finding_relate(finding, place_range(refusal->cause), "%s", wording.cause);
        relate_callers(finding, refusal->actor.place);
        finding_help(finding, "%s", wording.help);
        witness_set_text(finding, "problem", wording.problem);
        witness_set_text(finding, "call", refusal->actor.call);
        witness_set_text(finding, "parameter", refusal->parameter);
        if (refusal->kind == REFUSED_TRANSFORM_TYPE) witness_set_text(finding, "planned", refusal->bound);
        witness_set_assumptions(report, finding, refusal->assumptions, UINT32_MAX);
        if (!refusal->least) continue;
        witness_set_number(finding, "given", refusal->given);
        witness_set_number(finding, "least", refusal->least);
    }
}
