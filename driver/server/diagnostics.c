#include "driver/cache/folder.h"
#include "driver/files.h"
#include "driver/server/document.h"
#include "driver/server/view.h"
#include "rules/rule.h"

#include <string.h>

static const Document *document_named(const View *view, const char *name) {
    const char *identity = path_identity(name);
    for (guint i = 0; i < view->documents->len; i++)
        if (((const Document *)view->documents->pdata[i])->identity == identity)
            return view->documents->pdata[i];
    return NULL;
}

char *view_uri(const View *view, const char *name) {
    const Document *document = document_named(view, name);
    return document ? g_strdup(document->uri) : key_of_path(name);
}

json_t *view_range(const View *view, SourceRange range) {
    const Document *document = document_named(view, range.file);
    const bool has_mark = document && skip_byte_order_mark(document->text->str) != document->text->str;
    return range_to_json(sources_text(lint_sources(view->lint), range.file, NULL), range, has_mark);
}

// The pages are built into the executable, so a link needs a copy. NULL without a cache to hold it.
static const char *page_uri(const View *view, RuleId rule) {
    static char *uris[RULE_unused_suppression + 1];
    if (uris[rule] || view->options->no_cache) return uris[rule];
    g_autoptr(CacheFolder) cache = cache_folder_new(NULL);
    if (!cache || !cache_folder_open(cache)) return NULL;
    g_autofree char *path = g_strdup_printf("%s/%s.md", cache->results, rule_name(rule));
    g_autofree char *present = NULL;
    if (!g_file_get_contents(path, &present, NULL, NULL) || !g_str_equal(present, rule_page(rule)))
        cache_write(path, rule_page(rule), strlen(rule_page(rule)));
    return uris[rule] = key_of_path(path);
}

static json_t *related_places(const View *view, const Finding *finding) {
    json_t *places = json_array();
    for (guint i = 0; i < finding->related->len; i++) {
        const RelatedPlace *place = &g_array_index(finding->related, RelatedPlace, i);
        const SourceRange range = place->range.file ? place->range : finding->range;
        g_autofree char *uri = view_uri(view, range.file);
        json_array_append_new(places,
                              json_pack("{s{ss so} so}", "location", "uri", uri, "range",
                                        view_range(view, range), "message", json_from_text(place->message)));
    }
    return places;
}

json_t *view_diagnostic(const View *view, const Finding *finding) {
    static const int severities[] = {[SEVERITY_ERROR] = 1, [SEVERITY_WARNING] = 2, [SEVERITY_NOTE] = 3};
    g_autofree char *message = g_strjoin("\nhelp: ", finding->message, finding->help, NULL);
    const char *page = page_uri(view, finding->rule);
    return json_pack("{so si ss so* ss so so}", "range", view_range(view, finding->range), "severity",
                     severities[finding->severity], "code", rule_name(finding->rule), "codeDescription",
                     page ? json_pack("{ss}", "href", page) : NULL, "source", "cudalint", "message",
                     json_from_text(message), "relatedInformation", related_places(view, finding));
}

json_t *view_diagnostics(const View *view) {
    json_t *by_file = json_object();
    const GPtrArray *findings = lint_findings(view->lint);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        g_autofree char *key = key_of_path(finding->range.file);
        if (!json_object_get(by_file, key)) json_object_set_new(by_file, key, json_array());
        json_array_append_new(json_object_get(by_file, key), view_diagnostic(view, finding));
    }
    return by_file;
}
