// Faults in the use of another block's shared memory, within a cluster.
#include "rules/support/families.h"

static Finding *report_race(Report *report, const Hazard *hazard, const char *access) {
    const Access *other = &hazard->second;
    const char *thread = say_thread(report, hazard->launch, other, true);
    Finding *finding = report_at(report, SEVERITY_WARNING, place_range(hazard->place),
                                 "%s while %s %s it, with no barrier of the cluster between", access, thread,
                                 say_verb(other->kind));
    finding_relate(finding, place_range(other->place), "%s %s it here", thread, say_verb(other->kind));
    relate_callers(finding, other->place);
    finding_help(finding,
                 "put cluster.sync() between the two accesses; __syncthreads() orders only one block");
    witness_set(finding, "first", access_json(other, &hazard->buffer));
    return finding;
}

static Finding *report_absence(Report *report, const Hazard *hazard, const char *access) {
    const bool is_late = hazard->peer == PEER_MAY_HAVE_ENDED;
    Finding *finding =
        report_at(report, SEVERITY_WARNING, place_range(hazard->place), "%s, but that block may %s", access,
                  is_late ? "have exited" : "not have started");
    finding_help(finding, "put cluster.sync() %s access to another block's shared memory",
                 is_late ? "after the last" : "before the first");
    return finding;
}

// One missing barrier may show in more than one way, and a race says the most.
void report_peers(Report *report) {
    static const char *const NAMES[] = {"race", "not-started", "exited"};
    g_autoptr(GHashTable) kernels = g_hash_table_new(NULL, NULL);
    for (PeerProblem problem = PEER_RACE; problem <= PEER_MAY_HAVE_ENDED; problem++) {
        FOR_EACH_HAZARD(report, hazard, HAZARD_PEER) {
            if (hazard->peer != problem || !g_hash_table_add(kernels, hazard->launch->kernel->pattern))
                continue;
            const char *access =
                say(report, "%s %s %s", say_thread(report, hazard->launch, &hazard->first, true),
                    say_verb(hazard->first.kind), say_element(report, &hazard->first, &hazard->buffer));
            Finding *finding = problem == PEER_RACE ? report_race(report, hazard, access)
                                                    : report_absence(report, hazard, access);
            relate_callers(finding, hazard->place);
            relate_launch(report, finding, hazard->launch);
            witness_set_hazard(report, finding, hazard);
            witness_set(finding, "second", access_json(&hazard->first, &hazard->buffer));
            witness_set_text(finding, "cluster_problem", NAMES[problem]);
        }
    }
}
