#include "driver/server/document.h"

#include "driver/error.h"
#include "driver/files.h"
#include "driver/server/places.h"

#include <string.h>

static bool is_source(const char *path, const char *language) {
    return is_cuda_source(path) || is_header(path) || is_host_source(path) || is_python_source(path) ||
           (language && g_str_has_prefix(language, "cuda"));
}

Document *document_new(const json_t *item, GError **error) {
    const char *uri = NULL, *text = NULL;
    size_t length = 0;
    if (json_unpack((json_t *)item, "{ss ss%}", "uri", &uri, "text", &text, &length) != 0) {
        fail(error, "the document needs a uri and a text");
        return NULL;
    }
    char *path = g_filename_from_uri(uri, NULL, NULL);
    if (!path) {
        fail(error, "%s is not linted, since it names no file", uri);
        return NULL;
    }
    Document *document = g_new(Document, 1);
    *document = (Document){
        .uri = g_strdup(uri),
        .path = path,
        .key = key_of_path(path),
        .identity = path_identity(path),
        .text = g_string_new_len(text, (gssize)length),
        .version = json_integer_value(json_object_get(item, "version")),
        .is_source = is_source(path, rpc_text(item, "languageId")),
        .questions = json_array(),
    };
    return document;
}

void document_free(Document *document) {
    g_free(document->uri);
    g_free(document->path);
    g_free(document->key);
    g_string_free(document->text, true);
    watch_free(document->watch);
    json_decref(document->questions);
    json_decref(document->findings);
    json_decref(document->published);
    g_free(document->shown);
    g_free(document->logged);
    g_free(document);
}

static bool apply(GString *text, const json_t *change, GError **error) {
    const json_t *inserted = json_object_get(change, "text"), *place = json_object_get(change, "range");
    if (!json_is_string(inserted)) return fail(error, "a change has no text");
    size_t start = 0, end = text->len;
    if (place && !json_is_null(place)) {
        Range range;
        if (!range_read(place, &range)) return fail(error, "a change's range is not one");
        start = position_offset(text->str, text->len, range.start);
        end = position_offset(text->str, text->len, range.end);
        if (end < start) return fail(error, "a change's range ends before it starts");
    }
    g_string_erase(text, (gssize)start, (gssize)(end - start));
    g_string_insert_len(text, (gssize)start, json_string_value(inserted),
                        (gssize)json_string_length(inserted));
    return true;
}

bool document_change(Document *document, const json_t *changes, GError **error) {
    if (!json_is_array(changes)) return fail(error, "contentChanges is not an array");
    g_autoptr(GString) text = g_string_new_len(document->text->str, (gssize)document->text->len);
    for (size_t i = 0; i < json_array_size(changes); i++)
        if (!apply(text, json_array_get(changes, i), error)) return false;
    g_string_free(document->text, true);
    document->text = g_steal_pointer(&text);
    return true;
}

bool document_is_saved(const Document *document) {
    g_autoptr(SourceText) saved = source_text_read(document->path, NULL);
    return saved && strlen(document->text->str) == document->text->len &&
           g_str_equal(skip_byte_order_mark(saved->bytes), skip_byte_order_mark(document->text->str));
}

Document *document_at(const GPtrArray *documents, const char *uri) {
    for (guint i = 0; i < documents->len; i++)
        if (g_strcmp0(((const Document *)documents->pdata[i])->uri, uri) == 0) return documents->pdata[i];
    return NULL;
}
