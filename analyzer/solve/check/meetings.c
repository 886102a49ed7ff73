// All threads of a block, or of a warp, that have not left the kernel pass the same barriers. Two that have
// done so up to a point are in the same rounds, so only what is their own can part them there.
#include "analyzer/solve/check/checks.h"

static bool can_part(Inquiry *inquiry, const Meeting *meeting) {
    Terms *terms = inquiry->terms;
    if (!(meeting->control->varies & VARIES_BY_THREAD)) return false;
    g_autoptr(GHashTable) twins = g_hash_table_new(NULL, NULL);
    const Term *other = term_rename(terms, meeting->control, VARIES_BY_THREAD, VARIES_AT_ALL, twins);
    const Term *parts =
        term_and(terms, term_and(terms, meeting->guard, meeting->control), term_not(terms, other));
    if (meeting->scope == SCOPE_WARP)
        parts = term_and(terms, parts, inquiry_same_warp(inquiry, VARIES_BY_THREAD, twins));
    return !inquiry_rules_out(inquiry, parts);
}

Obstacle check_meetings(Inquiry *inquiry, Scope scope) {
    const GArray *meetings = inquiry->trace->meetings;
    const Meeting *last = NULL;
    for (guint i = 0; i < meetings->len; i++) {
        const Meeting *meeting = &g_array_index(meetings, Meeting, i);
        if (meeting->scope != scope ||
            (last && last->control == meeting->control && last->guard == meeting->guard))
            continue;
        last = meeting;
        inquiry->nodes[0] = meeting->node;
        if (can_part(inquiry, meeting))
            return obstacle_at(inquiry->stage, meeting->node,
                               "the threads of a block are not shown to %s together",
                               meeting->node->kind == IR_LOOP ? "go round this loop" : "get here");
    }
    return (Obstacle){0};
}
