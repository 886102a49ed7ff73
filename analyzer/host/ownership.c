// Buffers, streams, events and libraries' handles belong to the device that was current when they were made.
// A copy, a release and a wait work from any device. What doesn't is checked here.
#include "analyzer/host/devices.h"

#include "analyzer/ir/query.h"

#include <string.h>

void ownership_note_allocation(Path *path, const IrNode *node, Region *region) {
    // The address of a __device__ variable has no allocator.
    if (region->space == SPACE_PAGEABLE || !region->provenance.allocator || scalar_is(region->size, 0))
        return;
    Usage *usage = path_usage(path, region);
    usage->has_device = true;
    usage->device = path_selection(path, node).device;
}

static bool has_owner(const Region *region) {
    return region && region->usage && region->usage->has_device && !region->provenance.released.node;
}

// A pool's memory belongs to the pool's device, which for the default pool is the stream's.
void ownership_note_call(Path *path, const IrNode *node, const Value *operands) {
    const CallModel *model = node->kind == IR_CALL ? node->function->model : NULL;
    if (!model || model->effect != CALL_ALLOCATE || !model->is_async || node->count < 3) return;
    const Region *block = path_region(path, machine_load(path->machine, node, operands[0], &IR_ADDRESS).one);
    const Scalar handle = operands[node->count - 1].one;
    const Region *stream = path_region(path, handle);
    if (!has_owner(block)) return;
    block->usage->has_device = node->count == 3 && (stream ? has_owner(stream) : handle.certainty == EXACT);
    if (has_owner(stream)) block->usage->device = stream->usage->device;
}

static void check(Path *path, Misplacement fact, Scalar owner, Scalar user) {
    int numbers[2];
    // The constructor of a global may have chosen a device, or enabled peers.
    if (!devices_differ(path, owner, user, numbers) ||
        deeds_before_main(path, NULL) & (DEED_SELECTS | DEED_ALLOWS_PEER))
        return;
    const Selection selection = path_selection(path, fact.use.actor.place.node);
    fact.owner = numbers[0];
    fact.user = numbers[1];
    if (!fact.other.id) {
        fact.selected_at = selection.call;
        fact.thread = selection.call ? NULL : selection.thread;
    }
    fact.is_certain = owner.certainty == EXACT && user.certainty == EXACT && !path->devices->count.term &&
                      !(fact.thread && fact.thread->is_parallel);
    if (path_is_news(path, hash_mix(fact.kind, (uintptr_t)path->analysis->facts->misplacements),
                     fact.use.actor.place))
        g_array_append_val(path->analysis->facts->misplacements, fact);
}

static Misplacement about(Path *path, MisplacementKind kind, Actor actor, const Region *region) {
    return (Misplacement){.kind = kind, .use = {.actor = actor, .buffer = buffer_of(path->symbols, region)}};
}

// The default streams are the current device's.
static void check_pair(Path *path, MisplacementKind kind, const IrNode *node, Scalar first, Scalar second) {
    const Region *event = path_region(path, first), *other = path_region(path, second);
    if (!has_owner(event) ||
        (other ? !has_owner(other) : second.certainty != EXACT || kind != MISPLACED_EVENT))
        return;
    Misplacement fact = about(path, kind, path_actor(path, ACTOR_CALL, node), event);
    if (other) fact.other = buffer_of(path->symbols, other);
    check(path, fact, event->usage->device, other ? other->usage->device : path_selection(path, node).device);
}

static void check_current(Path *path, MisplacementKind kind, Actor actor, Scalar handle) {
    const Region *region = path_region(path, handle);
    if (has_owner(region))
        check(path, about(path, kind, actor, region), region->usage->device,
              path_selection(path, actor.place.node).device);
}

// The others only copy, or keep a setting.
static bool runs_kernels(const char *routine) {
    static const char *const OTHERS[] = {"Set", "Get", "Destroy", "::copy", "_vector::", "reference::"};
    for (size_t i = 0; i < G_N_ELEMENTS(OTHERS); i++)
        if (strstr(routine, OTHERS[i])) return false;
    return true;
}

static void note_symbol(Path *path, const IrNode *node, Scalar symbol, bool is_copy) {
    const Region *region = path_region(path, symbol);
    if (!region || !region->provenance.variable || !space_is_device(region->space)) return;
    const Place place = is_copy ? machine_place(path->machine, node) : (Place){0};
    setting_add(path, (Setting){SETTING_SYMBOL, region->provenance.variable,
                                path_selection(path, node).device, .place = place});
}

void ownership_check_call(Path *path, const IrNode *node, const Value *operands) {
    const CallModel *model = node->kind == IR_CALL ? node->function->model : NULL;
    if (model && model->symbol && model->symbol <= node->count && model->symbol != model->source)
        note_symbol(path, node, operands[model->symbol - 1].one, model->effect == CALL_COPY);
    if (node->kind == IR_CALL && node->count == 1 &&
        g_str_equal(node->function->name, "cudaDeviceDisablePeerAccess"))
        path_forbid_peer(path, node, operands[0].one);
    if (!path->devices->uses_others) return;
    if (node->kind == IR_LAUNCH) {
        const Region *code = path_region(path, operands[LAUNCH_KERNEL].one);
        Actor actor = path_actor(path, ACTOR_KERNEL, node);
        actor.call = code && code->function ? code->function->name : NULL;
        if (actor.call) check_current(path, MISPLACED_STREAM, actor, operands[LAUNCH_STREAM].one);
    } else if (model && model->effect == CALL_RECORD_EVENT) {
        check_pair(path, MISPLACED_EVENT, node, operand_at(node, operands, model->event, 0),
                   operand_at(node, operands, model->stream, 0));
    } else if (node->kind == IR_CALL && call_measures_time(node)) {
        check_pair(path, MISPLACED_TIMING, node, operands[1].one, operands[2].one);
    } else if (node->kind == IR_CALL && node->function->is_library && node->count &&
               runs_kernels(node->function->name)) {
        const Region *first = path_region(path, operands[0].one);
        if (first && first->space == SPACE_HANDLE)
            check_current(path, MISPLACED_HANDLE, path_actor(path, ACTOR_CALL, node), operands[0].one);
    }
}

// Peer access does not cover a pool's memory, which has a call of its own.
static bool may_access(Path *path, Scalar device, const Usage *usage) {
    if (path->devices->may_have_peers) return true;
    if (usage->is_stream_ordered) return setting_on(path, SETTING_POOL_ACCESS, NULL, device) != NULL;
    const GArray *settings = path->devices->settings;
    for (guint i = 0; i < settings->len; i++) {
        const Setting *peer = &g_array_index(settings, Setting, i);
        if (peer->kind == SETTING_PEER && !devices_differ(path, peer->device, device, NULL) &&
            !devices_differ(path, peer->value, usage->device, NULL))
            return true;
    }
    return false;
}

// The host filled another device's copy of the variable, and nothing has written this one's.
static void check_variable(Path *path, const BufferUse *use, Scalar device) {
    const IrVariable *variable = use->buffer.provenance.variable;
    if (use->writes)
        setting_add(path, (Setting){.kind = SETTING_SYMBOL, .subject = variable, .device = device});
    const Setting *elsewhere = setting_on(path, SETTING_SYMBOL, variable, size_unknown());
    if (!elsewhere || !elsewhere->place.node || variable->initializer || !path->is_main ||
        path->ran_unseen_code || setting_on(path, SETTING_SYMBOL, variable, device))
        return;
    check(path, (Misplacement){.kind = MISPLACED_VARIABLE, .use = *use, .filled_at = elsewhere->place},
          elsewhere->device, device);
}

void ownership_check_kernel(Path *path, const BufferUse *use) {
    const Region *region = memory_region(path->memory, use->buffer.id);
    if (!region || !space_is_device(region->space)) return;
    const bool is_variable = region->provenance.variable;
    if (is_variable ? !use->is_dereferenced && !use->writes : !path->devices->uses_others) return;
    const Scalar device = path_selection(path, use->actor.place.node).device;
    if (is_variable) {
        check_variable(path, use, device);
    } else if (has_owner(region) && !may_access(path, device, region->usage)) {
        const MisplacementKind kind = region->usage->is_stream_ordered ? MISPLACED_POOL : MISPLACED_BUFFER;
        if (use->is_dereferenced && (use->actor.launch || runs_kernels(use->actor.call)))
            check(path, (Misplacement){.kind = kind, .use = *use}, region->usage->device, device);
    }
}
