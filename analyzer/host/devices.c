// Which GPU is current. Each thread of the host has its own, and starts on device 0. A program that asks how
// many there are is followed with two, and on another path with an unknown number.
#include "analyzer/host/devices.h"

#include "analyzer/eval/inputs.h"

#include <string.h>

enum { USUAL_DEVICES = 2, WORKER_THREAD = 1 };

typedef struct {
    Scalar devices[2], answer;
} PeerAnswer;

Devices *devices_new(bool is_main) {
    Devices *devices = g_new(Devices, 1);
    *devices = (Devices){.selected.device = is_main ? scalar_exact(0) : scalar_unknown(hash_mix(1, 1), 0),
                         .settings = g_array_new(false, false, sizeof(Setting)),
                         .peer_answers = g_array_new(false, false, sizeof(PeerAnswer)),
                         .heaps = g_array_new(false, false, sizeof(uint64_t)),
                         .exit_handlers = exit_handlers_new(),
                         .may_have_peers = !is_main};
    return devices;
}

void devices_free(Devices *devices) {
    g_array_unref(devices->settings);
    g_array_unref(devices->peer_answers);
    g_array_unref(devices->heaps);
    g_array_unref(devices->exit_handlers);
    g_free(devices);
}

static Scalar unknown_device(const Path *path) {
    return scalar_unknown(hash_mix(++path->memory->clock, 1), 0);
}

static void forget_selection(const Path *path) {
    path->devices->selected = (Selection){.device = unknown_device(path)};
}

// Another path takes the other side.
static bool settles_on(Path *path, const IrNode *call, const IrNode *branch, Scalar symbol, int64_t value) {
    const Question question = {.test = call, .branch = branch, .has_preference = true, .preferred = true};
    return explorer_decide(path->machine, path_binary(path, OP_EQUAL, symbol, scalar_exact(value)),
                           &question);
}

static unsigned deeds_of_frame(Path *path) {
    return function_deeds(path->analysis, (IrFunction *)path->machine->frame->function);
}

// A loop over two devices runs to its end, and so forgets nothing.
static void settle_count(Path *path, Scalar condition, const IrNode *loop) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    symbols_in(path->symbols, condition, found);
    if (g_ptr_array_find(found, symbols_leaf(path->symbols, path->devices->count), NULL) &&
        deeds_of_frame(path) & (DEED_SELECTS | DEED_ALLOWS_PEER))
        settles_on(path, g_steal_pointer(&path->devices->count_call), loop, path->devices->count,
                   USUAL_DEVICES);
}

// Otherwise the program may tie it to another condition, in a way that the path has lost.
static bool is_independent(Path *path, Scalar condition) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    symbols_in(path->symbols, condition, found);
    for (guint i = 0; i < found->len; i++) {
        const Symbol *symbol = found->pdata[i];
        const bool is_argument_count = path->is_main && symbol->age == 0 && !symbol->origin;
        if (!symbol_is_picked_by_user(path, symbol) && !is_argument_count) return false;
    }
    return found->len > 0;
}

static void allow_for(Path *path, unsigned deeds) {
    Devices *devices = path->devices;
    // Nor is it known whose default stream the next work goes to.
    if (deeds & DEED_SELECTS && devices->uses_others) {
        path_wait_for_all(path);
        path->device = size_unknown();
    }
    if (deeds & DEED_SELECTS) forget_selection(path);
    devices->may_have_peers |= (deeds & DEED_ALLOWS_PEER) != 0;
    devices->may_have_created |= (deeds & DEED_CREATES) != 0;
}

static bool holds_call(const IrNode *node) {
    return node->traits & (TRAIT_CUDA | TRAIT_CALLS | TRAIT_WRITES);
}

bool devices_decide(Machine *machine, Scalar condition, const Question *question) {
    Path *path = machine->context;
    const IrNode *branch = question->branch;
    if (branch->kind == IR_LOOP && path->devices->count_call && condition.term)
        settle_count(path, condition, branch);
    const bool truth = explorer_decide(machine, condition, question);
    if (question->insists || !(holds_call(branch) || branch->traits & TRAIT_JUMPS)) return truth;
    // What a jump leaves out lies beyond the branch.
    const bool is_whole_test = branch->kind == IR_IF && question->test == branch;
    const bool may_jump = (is_whole_test ? branch->children[truth ? 1 : 2] : branch)->traits & TRAIT_JUMPS;
    const unsigned deeds =
        may_jump ? deeds_of_frame(path)
                 : node_deeds(path->analysis, is_whole_test ? branch->children[truth ? 2 : 1] : branch);
    if (deeds & (DEED_SELECTS | DEED_ALLOWS_PEER | DEED_CREATES) && !is_independent(path, condition))
        allow_for(path, deeds);
    return truth;
}

void devices_skip_rounds(Path *path, const Skip *skip) {
    if (!holds_call(skip->loop)) return;
    const unsigned deeds = node_deeds(path->analysis, skip->loop);
    const bool runs_last_round = skip->last != INT64_MAX;
    allow_for(path, runs_last_round ? deeds & ~DEED_SELECTS : deeds);
    if (!(deeds & DEED_SELECTS)) return;
    path->devices->has_lost_rounds = true;
    // They didn't all take from one heap.
    g_array_set_size(path->machine->tallies, 0);
}

void devices_note_unseen(Path *path, const IrNode *call) {
    const bool may_select = call_may_select(call);
    const bool runs_elsewhere = call->kind == IR_CALL && (strstr(call->function->name, "thread") ||
                                                          strstr(call->function->name, "async"));
    const bool is_nccl = call->kind == IR_CALL && g_str_has_prefix(call->function->name, "nccl");
    if (may_select) forget_selection(path);
    path->devices->may_have_peers |= may_select || runs_elsewhere || is_nccl;
    path->devices->may_have_called_back |= may_select || runs_elsewhere;
    path->devices->has_lost_rounds |= runs_elsewhere;
}

// Each device has its own copy of a __device__ or __constant__ variable.
static void forget_device_variables(Path *path) {
    GHashTableIter globals;
    g_hash_table_iter_init(&globals, path->memory->globals);
    for (Region *region = NULL; g_hash_table_iter_next(&globals, NULL, (void **)&region);)
        if (space_is_device(region->space) &&
            setting_on(path, SETTING_SYMBOL, region->provenance.variable, size_unknown()))
            region_forget_all(region);
}

static void select_device(Path *path, const IrNode *node, const Value *operands) {
    Devices *devices = path->devices;
    const uint8_t position = node->function->model->value;
    path->device = position ? symbols_settle(path->symbols, operands[position - 1].one) : size_unknown();
    tensors_note_device(path);
    const Scalar device = path->device.marks & MARK_OPAQUE ? unknown_device(path) : path->device;
    if (devices->uses_others || !scalar_is(device, 0)) {
        if (!devices_are_same(path, device, devices->selected.device)) forget_device_variables(path);
        devices->uses_others = true;
    }
    const IrNode *region = parallel_region_at(path, node);
    devices->is_worker_unknown |= region != NULL;
    devices->selected = (Selection){device, node, devices->selected.thread, region};
}

static Scalar current_device(Path *path, const IrNode *node) {
    const Selection selection = path_selection(path, node);
    if (selection.device.certainty == EXACT || selection.device.term) return selection.device;
    const Scalar device = path_invent(path, node, NULL, &IR_INT, 0);
    symbols_mark_lost(path->symbols, device);
    if (devices_are_same(path, selection.device, path->devices->selected.device))
        path->devices->selected.device = device;
    return device;
}

static Scalar bounded(Path *path, Symbol symbol, int64_t most) {
    const Scalar scalar = symbols_add(path->symbols, symbol, 0);
    symbols_require(path->symbols, path_binary(path, OP_GREATER_EQUAL, scalar, scalar_exact(0)), true);
    symbols_require(path->symbols, path_binary(path, OP_LESS_EQUAL, scalar, scalar_exact(most)), true);
    return scalar;
}

static Scalar device_count(Path *path, const IrNode *node) {
    Devices *devices = path->devices;
    if (devices->count.term) return devices->count;
    devices->count_call = node;
    const Symbol count = {
        .name = "the number of GPUs", .type = &IR_INT, .value = USUAL_DEVICES, .is_size = true};
    return devices->count = bounded(path, count, MOST_DEVICES);
}

// No device is its own peer, and two can reach each other both ways or neither.
static Scalar can_access_peer(Path *path, Scalar device, Scalar peer) {
    if (devices_are_same(path, device, peer)) return scalar_exact(0);
    GArray *answers = path->devices->peer_answers;
    for (guint i = 0; i < answers->len; i++) {
        const PeerAnswer *known = &g_array_index(answers, PeerAnswer, i);
        for (int side = 0; side < 2; side++)
            if (devices_are_same(path, known->devices[side], device) &&
                devices_are_same(path, known->devices[!side], peer))
                return known->answer;
    }
    const Symbol answer = {
        .name = "cudaDeviceCanAccessPeer", .type = &IR_INT, .value = 1, .source = SOURCE_GPU};
    const PeerAnswer added = {{device, peer}, bounded(path, answer, 1)};
    g_array_append_val(answers, added);
    return added.answer;
}

static void allow_peer(Path *path, const IrNode *node, const Value *operands) {
    const uint8_t position = node->function->model->value;
    const bool is_for_pool = node->function->model->is_async;
    setting_add(path,
                (Setting){.kind = is_for_pool ? SETTING_POOL_ACCESS : SETTING_PEER,
                          .device = is_for_pool ? unknown_device(path) : path_selection(path, node).device,
                          .value = operand_at(node, operands, position, 0)});
}

// With several devices in use, the thread's number is likely to pick one, or the things that one owns.
static Scalar thread_number(Path *path, const IrNode *node, const Value *operands) {
    Devices *devices = path->devices;
    const IrNode *region = devices->uses_others ? parallel_region_at(path, node) : NULL;
    if (!region) {
        // It stays below a count of threads that is set out of sight, so no value of it can be blamed.
        const Scalar number = path_answer(path, node, operands);
        if (number.term) symbols_mark_lost(path->symbols, number);
        return number;
    }
    if (!devices->thread_number.term) devices->thread_number = path_answer(path, node, operands);
    devices->is_worker_unknown |= !settles_on(path, node, region, devices->thread_number, WORKER_THREAD);
    return devices->thread_number;
}

// A reset destroys what the current device owns, but for memory from a pool. An opt-in outlasts it too.
static void path_reset_device(Path *path, const IrNode *node) {
    path_wait_for_all(path);
    const Scalar device = path_selection(path, node).device;
    g_array_set_size(path->machine->tallies, 0);
    GArray *settings = path->devices->settings;
    for (guint i = settings->len; i-- > 0;) {
        const Setting *setting = &g_array_index(settings, Setting, i);
        const bool is_use = setting->kind == SETTING_HEAP_IN_USE || setting->kind == SETTING_PRINTF_IN_USE;
        if (setting->kind == SETTING_OPT_IN) continue;
        if (is_use ? !devices_differ(path, setting->device, device, NULL)
                   : devices_are_same(path, setting->device, device))
            g_array_remove_index(settings, i);
    }
    for (guint id = 1; id < path->memory->regions->len; id++) {
        Region *region = memory_region(path->memory, id);
        Provenance *provenance = &region->provenance;
        const Usage *usage = region->usage;
        region->escaped = true;
        if (!usage || !usage->has_device || provenance->released.node || usage->is_stream_ordered ||
            !devices_are_same(path, usage->device, device))
            continue;
        provenance->released = machine_place(path->machine, node);
        provenance->releaser = node->function->name;
        provenance->is_reset = true;
    }
}

Scalar path_device_call(Path *path, const IrNode *node, const Value *operands) {
    const CallModel *model = node->function->model;
    Scalar answer = scalar_exact(0);
    switch (model->effect) {
    case CALL_THREAD_NUMBER: return thread_number(path, node, operands);
    case CALL_SET_DEVICE: select_device(path, node, operands); break;
    case CALL_GET_DEVICE: answer = current_device(path, node); break;
    case CALL_COUNT_DEVICES: answer = device_count(path, node); break;
    case CALL_ASK_PEER:
        answer = can_access_peer(path, operands[model->source - 1].one, operands[model->value - 1].one);
        break;
    case CALL_ALLOW_PEER: allow_peer(path, node, operands); break;
    case CALL_AT_EXIT: path_at_exit(path, node, operands[model->source - 1].one); break;
    case CALL_SET_LIMIT: path_set_limit(path, node, operands); break;
    default: path_reset_device(path, node);
    }
    if (model->out)
        machine_store(path->machine, node, operands[model->out - 1], &IR_INT, value_uniform(answer));
    return scalar_exact(0);
}
