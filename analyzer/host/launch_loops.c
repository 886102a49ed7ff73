#include "analyzer/host/launch_loops.h"

#include "analyzer/cuda/calls.h"
#include "analyzer/device/advice.h"
#include "analyzer/ir/query.h"

enum { MAX_CALL_DEPTH = 3, MANY_ROUNDS = 16, TINY_BYTES = 64 };

// The calls that every round makes, and what else a round may do.
typedef struct {
    const IrNode *allocation, *release, *wait, *copy;
    bool launches;
    bool visits_devices;
    bool is_observed; // The host may time the work, or look at its results.
} Round;

static const IrNode *tiny_size(const IrNode *copy) {
    const CallModel *model = copy->function->model;
    if (!model->bytes || model->bytes > copy->count || model->rows) return NULL;
    const IrNode *bytes = ir_without_conversions(copy->children[model->bytes - 1]);
    return bytes->kind == IR_INTEGER && bytes->number <= TINY_BYTES ? bytes : NULL;
}

static void note_runtime_call(Round *round, const IrNode *call, bool is_sure) {
    const CallModel *model = call->function->model;
    round->visits_devices |= model->effect == CALL_SET_DEVICE;
    round->is_observed |= model->effect == CALL_RECORD_EVENT || model->stream || model->is_async;
    if (!is_sure || model->is_async) return;
    if (model->effect == CALL_ALLOCATE && !round->allocation) round->allocation = call;
    if (model->effect == CALL_RELEASE && model->family != FAMILY_HANDLE) round->release = call;
    if (model->effect == CALL_SYNCHRONIZE && !call->count) round->wait = call;
    if (model->effect == CALL_COPY && tiny_size(call)) round->copy = call;
}

static void follow(Round *round, const IrNode *node, bool is_sure, int depth);

static void follow_call(Round *round, const IrNode *call, bool is_sure, int depth) {
    const IrFunction *function = call->function;
    if (function->model && function->model->is_runtime)
        note_runtime_call(round, call, is_sure);
    else if (function->body && depth < MAX_CALL_DEPTH)
        follow(round, function->body, is_sure, depth + 1);
    else
        round->is_observed = true;
}

static void follow(Round *round, const IrNode *node, bool is_sure, int depth) {
    if (ir_always_leaves(node, TRAIT_TRAPS)) return;
    const bool is_repeated = node->kind == IR_LOOP && !node->loop->runs_once;
    if (node->kind == IR_LAUNCH) {
        round->launches |= is_sure;
        round->is_observed |= ir_without_conversions(node->children[LAUNCH_STREAM])->kind != IR_INTEGER;
        return;
    }
    if (node->kind == IR_CALL) follow_call(round, node, is_sure, depth);
    round->is_observed |=
        node->kind == IR_INDIRECT || node->kind == IR_INDEX ||
        (node->kind >= IR_LOAD && node->kind <= IR_UPDATE && node->children[0]->kind == IR_LOAD && !depth);
    const bool branches = node->kind == IR_IF || node->kind == IR_SWITCH;
    for (uint32_t i = 0; i < node->count; i++)
        follow(round, node->children[i], is_sure && !is_repeated && !(branches && i), depth);
}

static bool has_many_rounds(const IrLoop *loop) {
    const IrNode *end = loop->bound ? ir_without_conversions(loop->bound->children[1]) : NULL;
    return !loop->runs_once &&
           !(end && end->kind == IR_INTEGER && end->number > 0 && end->number < MANY_ROUNDS);
}

static void advise_on_loop(const IrNode *node, void *advice) {
    if (node->kind != IR_LOOP || !has_many_rounds(node->loop)) return;
    Round round = {0};
    follow(&round, node->children[1], true, 0);
    if (!round.launches || round.visits_devices) return;
    if (round.allocation && round.release)
        g_array_append_vals(advice, &(Advice){ADVICE_ALLOCATION, {.node = round.allocation}, .loop = node},
                            1);
    else if (round.copy)
        g_array_append_vals(
            advice,
            &(Advice){
                ADVICE_TINY_COPY, {.node = round.copy}, .loop = node, .bytes = tiny_size(round.copy)->number},
            1);
    else if (round.wait && !round.is_observed)
        g_array_append_vals(advice, &(Advice){ADVICE_WAIT, {.node = round.wait}, .loop = node}, 1);
}

void advise_on_launch_loops(const Facts *facts) {
    const GPtrArray *functions = facts->program->functions;
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *function = functions->pdata[i];
        if (function->was_entered && function->body && !function->on_device)
            ir_walk(function->body, advise_on_loop, facts->kernels.advice);
    }
}
