#include "analyzer/parse/dialect.h"

#include <string.h>

SourceKind source_kind(const ParseOptions *options) {
    if (options->flags && g_strv_contains(options->flags, "-xc")) return SOURCE_C;
    return options->flags && g_strv_contains(options->flags, "-xc++") ? SOURCE_CXX : SOURCE_CUDA;
}

const char *named_standard(const ParseOptions *options) {
    const bool is_c = source_kind(options) == SOURCE_C;
    const char *standard = NULL;
    for (const char *const *flag = options->flags; flag && *flag; flag++)
        if (g_str_has_prefix(*flag, "-std=") && !strchr(*flag, '+') == is_c) standard = *flag;
    return standard;
}

void dialect_clear(Dialect *dialect) {
    g_ptr_array_unref(dialect->language);
    g_ptr_array_unref(dialect->project);
    g_ptr_array_unref(dialect->forced);
    g_ptr_array_unref(dialect->last);
    g_free(dialect->toolkit_headers);
    g_hash_table_unref(dialect->forwarders);
    g_hash_table_unref(dialect->scanned);
}

bool dialect_is_system_path(const Dialect *dialect, const char *path) {
    const GPtrArray *arguments = dialect->language;
    for (guint i = 0; i + 1 < arguments->len; i++)
        if (strcmp(arguments->pdata[i], "-isystem") == 0 && g_str_has_prefix(path, arguments->pdata[i + 1]))
            return true;
    return false;
}

bool is_settled_by_flag(const ParseOptions *options, const char *macro) {
    for (const char *const *flag = options->flags; flag && *flag; flag++) {
        if (!g_str_has_prefix(*flag, "-D") && !g_str_has_prefix(*flag, "-U")) continue;
        const char *definition = (*flag)[2] || !flag[1] ? *flag + 2 : flag[1];
        if (g_str_has_prefix(definition, macro) && strchr("=(", definition[strlen(macro)])) return true;
    }
    return false;
}
