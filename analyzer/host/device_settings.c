// What each device keeps for itself: opt-ins, limits, its heap, its variables and its peers.
#include "analyzer/host/devices.h"

// The values of cudaLimitPrintfFifoSize and cudaLimitMallocHeapSize.
enum { LIMIT_PRINTF_SIZE = 1, LIMIT_HEAP_SIZE = 2 };

void setting_add(Path *path, Setting setting) {
    GArray *settings = path->devices->settings;
    for (guint i = settings->len; i-- > 0;) {
        const Setting *old = &g_array_index(settings, Setting, i);
        if (old->kind == setting.kind && old->subject == setting.subject &&
            devices_are_same(path, old->device, setting.device) &&
            (old->kind != SETTING_PEER || devices_are_same(path, old->value, setting.value)))
            g_array_remove_index(settings, i);
    }
    g_array_append_val(settings, setting);
}

const Setting *setting_on(Path *path, SettingKind kind, const void *subject, Scalar device) {
    const GArray *settings = path->devices->settings;
    for (guint i = settings->len; i-- > 0;) {
        const Setting *setting = &g_array_index(settings, Setting, i);
        if (setting->kind == kind && setting->subject == subject &&
            (path->devices->has_lost_rounds || !devices_differ(path, setting->device, device, NULL)))
            return setting;
    }
    return NULL;
}

void path_forbid_peer(Path *path, const IrNode *node, Scalar peer) {
    const Scalar device = path_selection(path, node).device;
    GArray *settings = path->devices->settings;
    for (guint i = settings->len; i-- > 0;) {
        const Setting *setting = &g_array_index(settings, Setting, i);
        if (setting->kind == SETTING_PEER && devices_are_same(path, setting->device, device) &&
            devices_are_same(path, setting->value, peer))
            g_array_remove_index(settings, i);
    }
}

Scalar path_heap_limit(Path *path, const IrNode *launch) {
    const Scalar device = path_selection(path, launch).device;
    const Setting *limit = setting_on(path, SETTING_HEAP_LIMIT, NULL, device);
    if (limit) return symbols_settle(path->symbols, limit->value);
    return path->is_main && !path->ran_unseen_code ? scalar_exact(DEFAULT_HEAP_BYTES) : size_unknown();
}

void path_set_limit(Path *path, const IrNode *node, const Value *operands) {
    const CallModel *model = node->function->model;
    const Scalar limit = operands[model->kind - 1].one, bytes = operands[model->value - 1].one;
    const Scalar device = path_selection(path, node).device;
    const bool is_heap = scalar_is(limit, LIMIT_HEAP_SIZE);
    const Setting *use =
        is_heap || scalar_is(limit, LIMIT_PRINTF_SIZE)
            ? setting_on(path, is_heap ? SETTING_HEAP_IN_USE : SETTING_PRINTF_IN_USE, NULL, device)
            : NULL;
    if (use && devices_are_same(path, use->device, device))
        path_refuse(path,
                    &(Refusal){.kind = REFUSED_LATE_LIMIT,
                               .actor = path_actor(path, ACTOR_CALL, node),
                               .parameter = is_heap ? "cudaLimitMallocHeapSize" : "cudaLimitPrintfFifoSize",
                               .cause = use->place});
    // Even if it is refused, so that the heap's exhaustion is not reported as well.
    if (is_heap || limit.certainty != EXACT)
        setting_add(path, (Setting){.kind = SETTING_HEAP_LIMIT, .device = device, .value = bytes});
}

guint path_heap_index(Path *path, const IrNode *launch) {
    GArray *heaps = path->devices->heaps;
    const uint64_t device = symbols_settle(path->symbols, path_selection(path, launch).device).fingerprint;
    for (guint i = 0; i < heaps->len; i++)
        if (g_array_index(heaps, uint64_t, i) == device) return i;
    return g_array_append_val(heaps, device)->len - 1;
}

void settings_note_launch(Path *path, const Launch *launch, const Effects *effects) {
    Setting setting = {.device = path_selection(path, launch->place.node).device, .place = launch->place};
    setting.kind = SETTING_HEAP_IN_USE;
    if (effects->heap->len) setting_add(path, setting);
    setting.kind = SETTING_PRINTF_IN_USE;
    if (function_deeds(path->analysis, launch->kernel) & DEED_PRINTS) setting_add(path, setting);
}
