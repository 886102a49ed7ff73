// Puts __syncthreads() between two accesses to shared memory: before the later one's statement, or at the end
// of the loop whose rounds overlap.
#include "analyzer/ir/query.h"
#include "rules/support/builds.h"
#include "rules/support/fixes.h"
#include "rules/support/statements.h"
#include "rules/support/together.h"

#include <string.h>

static const char BARRIER[] = "__syncthreads();";

// The access, or the call that leads to it.
static const Token *token_in_kernel(Written *written, const WrittenFunction *kernel, Place place) {
    for (int i = -1; i < MAX_CALLERS; i++) {
        const IrNode *node = i < 0 ? place.node : place.callers[i];
        const IrNode *caller = i + 1 < MAX_CALLERS ? place.callers[i + 1] : NULL;
        if (!node || caller || node->range.file != kernel->function->range.file) continue;
        const Token *token = written_span(written, node->range).first;
        return token && token > kernel->body.first && token < kernel->body.end ? token : NULL;
    }
    return NULL;
}

static void note_signal(const IrNode *node, void *may_wait) {
    *(bool *)may_wait |= node->kind == IR_CALL || (node->kind == IR_LOAD && !ir_is_local(node->children[0]));
}

static void note_wait(const IrNode *node, void *may_wait) {
    if (node->kind == IR_LOOP && !node->loop->bound) {
        ir_walk(node->children[0], note_signal, may_wait);
        *(bool *)may_wait |= !node->loop->runs_once && (node->children[0]->kind == IR_INTEGER);
    }
    *(bool *)may_wait |=
        node->kind == IR_ASSEMBLY || node->kind == IR_INDIRECT ||
        (node->kind == IR_CALL && (strstr(node->function->name, "wait") ||
                                   (!node->function->has_body && !node->function->is_library)));
}

// A thread that waits for another by some means of its own would wait for ever if that one stood at a
// barrier.
static bool may_wait_otherwise(IrProgram *program, IrFunction *kernel) {
    g_autoptr(GPtrArray) reached = ir_reachable(program, kernel);
    bool may_wait = false;
    for (guint i = 0; i < reached->len; i++) {
        const IrFunction *function = reached->pdata[i];
        if (function->body) ir_walk(function->body, note_wait, &may_wait);
    }
    return may_wait;
}

static bool is_loop(Span statement) {
    while (*statement.first->text == '#') statement.first++;
    return token_is(statement.first, "for while do");
}

void fix_race(Report *report, Finding *finding, const Hazard *conflict) {
    if (conflict->buffer.space != SPACE_SHARED) return;
    Written *written = report->written;
    const WrittenFunction *kernel = written_function(written, conflict->launch->kernel);
    if (!is_same_in_every_build(kernel) ||
        may_wait_otherwise(report->facts->program, conflict->launch->kernel))
        return;
    const Token *earlier = token_in_kernel(written, kernel, conflict->second.place);
    const Token *later = token_in_kernel(written, kernel, conflict->first.place);
    if (!earlier || !later) return;

    Span common = {kernel->body.first, kernel->body.end + 1}, loop = {0}, body = {0};
    for (Span inner;
         (inner = statement_inside(common, earlier)).first && later >= inner.first && later < inner.end;
         common = inner)
        if (is_loop(common)) loop = common, body = inner;

    const char *file = kernel->function->range.file;
    if (conflict->crosses_rounds) {
        if (body.first && threads_are_together(written, kernel, body))
            statement_add_to_body(written, finding, file, loop, body, BARRIER);
        return;
    }
    const Span next = statement_inside(common, later);
    if (token_is(common.first, "{") && earlier < later && next.first &&
        threads_are_together(written, kernel, next))
        statement_add_before(written, finding, file, next, BARRIER);
}
