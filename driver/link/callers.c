#include "driver/link/callers.h"

#include "driver/link/grouping.h"

enum { MOST_HOPS_TO_CUDA = 3, MOST_FILES_ON_THE_WAY = 16 };

static bool may_mean(const Atlas *atlas, const Source *caller, const Source *source, const char *link_name,
                     const json_t *symbol) {
    if (json_is_true(json_object_get(symbol, "kernel")) && !source_uses_cuda(caller)) return false;
    if (!source_may_name(caller, link_name)) return false;
    g_autoptr(GPtrArray) definers = atlas_definers(atlas, link_name, symbol);
    if (g_ptr_array_find(definers, caller, NULL)) return false;
    // A second `main` means another program.
    for (guint i = definers->len; source_has_main(caller) && i-- > 0;)
        if (source_has_main(definers->pdata[i])) g_ptr_array_remove_index(definers, i);
    sources_narrow(definers, caller);
    // One that is unparsed may turn out to be an overload.
    for (guint i = 0; i < definers->len; i++)
        if (definers->pdata[i] != source && ((const Source *)definers->pdata[i])->interface) return false;
    return g_ptr_array_find(definers, source, NULL);
}

void callers_of(const Atlas *atlas, const Source *source, GPtrArray *callers) {
    if (source_has_main(source)) return;
    const bool is_worth_it = source_is_light(source) && !source->is_overgrown;
    source->job->has_unseen_callers |= !is_worth_it;
    const char *link_name = NULL;
    const json_t *symbol = NULL;
    json_object_foreach(json_object_get(source->interface, "defined"), link_name, symbol) {
        if (!is_worth_it && !json_is_true(json_object_get(symbol, "kernel"))) continue;
        g_autoptr(GPtrArray) mentions = atlas_mentions(atlas, symbol);
        for (guint i = 0; i < mentions->len; i++) {
            Source *caller = mentions->pdata[i];
            if (g_ptr_array_find(callers, caller, NULL) ||
                !may_mean(atlas, caller, source, link_name, symbol))
                continue;
            if (caller->is_asked_for || source_is_small(caller, source->job))
                g_ptr_array_add(callers, caller);
            else
                source->job->has_unseen_callers = true;
        }
    }
}

static bool seems_to_use(const Source *user, const Source *definer) {
    if (source_has_main(definer)) return false;
    for (size_t i = 0; i < definer->outline.offered.count; i++) {
        const uint32_t name = definer->outline.offered.at[i];
        if (names_hold(user->outline.words, name) && !names_hold(user->outline.offered, name)) return true;
    }
    return false;
}

// Follows calls from `start`, or to it, through plain files as far as one that uses CUDA and is not parsed.
// One that is parsed finds its own callers and definers, by their link names.
static bool leads_to_cuda(const GPtrArray *sources, const Source *start, bool follows_calls) {
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_ptr_array_add(reached, (Source *)start);
    for (guint hops = 0, next = 0; hops < MOST_HOPS_TO_CUDA; hops++) {
        for (const guint end = reached->len; next < end; next++) {
            const Source *from = reached->pdata[next];
            for (guint i = 0; i < sources->len; i++) {
                Source *to = sources->pdata[i];
                if (!(follows_calls ? seems_to_use(from, to) : seems_to_use(to, from)) ||
                    g_ptr_array_find(reached, to, NULL))
                    continue;
                if (source_uses_cuda(to)) return true;
                if (reached->len < MOST_FILES_ON_THE_WAY) g_ptr_array_add(reached, to);
            }
        }
    }
    return false;
}

void callers_among_plain_files(const Atlas *atlas, GPtrArray *callers) {
    const GPtrArray *sources = atlas_sources(atlas);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    bool any_uses_cuda = false;
    for (guint i = 0; i < sources->len; i++) {
        Source *source = sources->pdata[i];
        if (!source->is_asked_for) g_ptr_array_add(others, source);
        any_uses_cuda |= !source->is_asked_for && source_uses_cuda(source);
    }
    for (guint i = 0; any_uses_cuda && i < sources->len; i++) {
        Source *source = sources->pdata[i];
        if (source->is_asked_for && !source->job &&
            (leads_to_cuda(others, source, true) || leads_to_cuda(others, source, false)))
            g_ptr_array_add(callers, source);
    }
}
