// A call is given a stream, an event or a library's handle that stands for nothing, or comes after the
// runtime has shut down.
#include "rules/support/report.h"

#include "analyzer/ir/query.h"

static const char *const RESOURCES[] = {[HANDLE_NONE] = "memory",
                                        [HANDLE_STREAM] = "stream",
                                        [HANDLE_EVENT] = "event",
                                        [HANDLE_GRAPH] = "graph",
                                        [HANDLE_LIBRARY] = "handle"};

// The witness's name, the end of the message, what happens at the cause, and the help.
static const struct {
    const char *name, *state, *cause, *help;
} PROBLEMS[] = {
    [HANDLE_UNDEFINED] = {"undefined", "was never created", "it has no value here",
                          "create it first; a function that does so needs its address, not a copy"},
    [HANDLE_NULL] = {"null", "is null", NULL,
                     "create it first, or leave the call out when it is null, as after a move"},
    [HANDLE_UNRECORDED] = {"unrecorded", "was never recorded", "it is created here",
                           "call cudaEventRecord on it first"},
    [HANDLE_UNTIMED] = {"untimed", "keeps no time", "it is created here",
                        "create it without cudaEventDisableTiming"},
    [HANDLE_RESET] = {"reset", "cudaDeviceReset has destroyed", "the device is reset here",
                      "be done with it before the reset, in a scope of its own if a destructor releases it"},
    [HANDLE_AFTER_SHUTDOWN] = {"shutdown", NULL, NULL, NULL},
};

static Finding *report_shutdown(Report *report, const BadHandle *fact) {
    const SourceRange call = place_range(fact->actor.place);
    Finding *finding =
        report_at(report, fact->is_fatal ? SEVERITY_ERROR : SEVERITY_WARNING, call.file ? call : fact->cause,
                  "%s runs after the CUDA runtime has shut down, and fails with cudaErrorCudartUnloading",
                  fact->actor.call);
    if (fact->owner) {
        finding_relate(finding, fact->cause,
                       "'%s' is built before the first CUDA call, and so outlives the runtime", fact->owner);
        finding_help(finding, "make '%s' a local of main, or release what it holds before main returns",
                     fact->owner);
    } else {
        finding_relate(finding, fact->cause,
                       "this is registered before the first CUDA call, and so outlives the runtime");
        finding_help(finding, "clean up before main returns, or call atexit after the first CUDA call");
    }
    return finding;
}

static Finding *report_argument(Report *report, const BadHandle *fact) {
    const char *name = say_source(report, fact->argument);
    if (!name) name = ir_name_of(fact->argument);
    Finding *finding =
        report_at(report, SEVERITY_ERROR, place_range(fact->actor.place), "%s is given %s, which %s",
                  say_actor(report, &fact->actor),
                  name ? say(report, "the %s '%s'", RESOURCES[fact->kind], name)
                       : say(report, "%s %s", fact->kind == HANDLE_EVENT ? "an" : "a", RESOURCES[fact->kind]),
                  PROBLEMS[fact->problem].state);
    if (fact->cause.file) finding_relate(finding, fact->cause, "%s", PROBLEMS[fact->problem].cause);
    if (fact->noticed_at) finding_relate(finding, fact->noticed_at->range, "its error is picked up here");
    finding_help(finding, "%s", PROBLEMS[fact->problem].help);
    return finding;
}

void check_invalid_handle(Report *report) {
    g_autoptr(GHashTable) causes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH_FACT(BadHandle, fact, report->facts->bad_handles) {
        // Later uses have the same cause.
        const SourceRange cause = fact->cause;
        const char *name = fact->argument && fact->problem == HANDLE_NULL ? ir_name_of(fact->argument) : NULL;
        if ((cause.file || name) &&
            !g_hash_table_add(
                causes, g_strdup_printf("%s:%u:%u", name ? name : cause.file, cause.line, cause.column)))
            continue;
        Finding *finding = fact->problem == HANDLE_AFTER_SHUTDOWN ? report_shutdown(report, fact)
                                                                  : report_argument(report, fact);
        relate_callers(finding, fact->actor.place);
        witness_set_text(finding, "problem", PROBLEMS[fact->problem].name);
        witness_set_text(finding, "resource", RESOURCES[fact->kind]);
        witness_set_text(finding, "use", actor_call_name(&fact->actor));
    }
}
