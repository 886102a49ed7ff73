#include "driver/confirm/copies.h"

#include "driver/files.h"
#include "driver/fix/edits.h"

#include <string.h>

// nvcc hands paths to a shell, splits them at commas, and they also go into a Makefile.
bool is_plain_path(const char *path) {
    return g_regex_match_simple("^[^\"'`$\\\\,#\\x00-\\x1f]+\\z", path, G_REGEX_RAW, 0);
}

static Copy *copy_of(const Program *program, const char *path) {
    const char *identity = path_identity(path);
    for (guint i = 0; i < program->copies->len; i++)
        if (((Copy *)program->copies->pdata[i])->identity == identity) return program->copies->pdata[i];
    return NULL;
}

const char *copies_name(const Program *program, const char *path) {
    const Copy *copy = copy_of(program, path);
    return copy ? copy->name : path;
}

static void add_copy(Program *program, const char *path) {
    if (copy_of(program, path)) return;
    Copy *copy = g_new0(Copy, 1);
    copy->identity = path_identity(path);
    copy->name = g_strdup_printf("%s.%u.cuh", program->name, program->copies->len + 1);
    g_ptr_array_add(program->copies, copy);
}

static const SourceText *text_of(const Program *program, const char *path) {
    return sources_text(program->sources, sources_name(program->sources, path), NULL);
}

static bool mentions_a_copy(const Program *program, const char *path) {
    const SourceText *text = text_of(program, path);
    for (guint i = 0; text && i < program->copies->len; i++)
        if (strstr(text->bytes, strrchr(((Copy *)program->copies->pdata[i])->identity, '/') + 1)) return true;
    return false;
}

static bool is_a_unit(const Copy *copy, const GPtrArray *units) {
    for (guint i = 0; i < units->len; i++)
        if (path_identity(((const Job *)units->pdata[i])->path) == copy->identity) return true;
    return false;
}

static void add_includers(Program *program, const GPtrArray *units) {
    bool has_header = false;
    for (guint i = 0; i < program->copies->len; i++)
        has_header |= !is_a_unit(program->copies->pdata[i], units);
    for (guint known = 0; has_header && known < program->copies->len;) {
        known = program->copies->len;
        for (guint i = 0; i < units->len; i++) {
            const Job *unit = units->pdata[i];
            if (mentions_a_copy(program, unit->path)) add_copy(program, unit->path);
            for (guint j = 0; unit->dependencies && j < unit->dependencies->len; j++) {
                const char *path = unit->dependencies->pdata[j];
                if (!path_below(unit->toolkit, path) && mentions_a_copy(program, path))
                    add_copy(program, path);
            }
        }
    }
}

typedef struct {
    const Program *program;
    const char *folder;
} Redirection;

// The file that an #include means, if it lies beside its includer or in a folder of -I; or NULL.
static char *included_file(const Redirection *redirection, const char *name, bool is_quoted) {
    const GPtrArray *flags = redirection->program->flags;
    for (guint i = is_quoted ? 0 : 1; i <= flags->len; i++) {
        if (i > 0 && !g_str_has_prefix(flags->pdata[i - 1], "-I")) continue;
        g_autofree char *path =
            path_absolute(i == 0 ? redirection->folder : (const char *)flags->pdata[i - 1] + 2, name);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) continue;
        return i == 0 || copy_of(redirection->program, path) ? g_steal_pointer(&path) : NULL;
    }
    return NULL;
}

static gboolean redirect(const GMatchInfo *match, GString *result, void *data) {
    const Redirection *redirection = data;
    g_autofree char *whole = g_match_info_fetch(match, 0), *directive = g_match_info_fetch(match, 1);
    g_autofree char *name = g_match_info_fetch(match, 2);
    g_autofree char *path = included_file(redirection, name, whole[strlen(directive)] == '"');
    if (path)
        g_string_append_printf(result, "%s\"%s\"", directive, copies_name(redirection->program, path));
    else
        g_string_append(result, whole);
    return false;
}

// A copy lies elsewhere than its original, and must lead to the other copies.
static char *with_includes_redirected(const Program *program, const char *path, const char *text) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GRegex) include = g_regex_new("^([ \t]*#[ \t]*include[ \t]*)[\"<]([^\">\r\n]+)[\">]",
                                            G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(include, skip_byte_order_mark(text), -1, 0, 0, redirect,
                                &(Redirection){program, folder}, NULL);
}

static int compare_edits(const void *left, const void *right) {
    const Edit *a = left, *b = right;
    const int order = source_compare(a->range, b->range);
    return order ? order : (int)a->role - (int)b->role;
}

// NULL if an edit has no place in the text, or overlaps another.
static char *edited_text(const Program *program, const Copy *copy, bool with_fix) {
    const SourceText *text = text_of(program, copy->identity);
    if (!text) return NULL;
    g_autoptr(GString) result = g_string_new(NULL);
    size_t done = 0;
    for (guint i = 0; i < program->edits->len; i++) {
        const Edit *edit = &g_array_index(program->edits, Edit, i);
        const SourceRange range = edit->range;
        size_t start = 0, end = 0;
        if (path_identity(range.file) != copy->identity || (edit->role == EDIT_FIX && !with_fix)) continue;
        if (!edits_locate(text, range.line, range.column, &start) ||
            !edits_locate(text, range.end_line, range.end_column, &end) || start < done)
            return NULL;
        g_string_append_len(result, text->bytes + done, (gssize)(start - done));
        g_string_append(result, edit->text);
        if (strchr(edit->text, '\n')) g_string_append_printf(result, "\n#line %u\n", range.end_line);
        done = end;
    }
    g_string_append(result, text->bytes + done);
    return with_includes_redirected(program, copy->identity, result->str);
}

static bool write_text(const Program *program, Copy *copy, guint number) {
    g_autofree char *flagged = edited_text(program, copy, false), *mended = edited_text(program, copy, true);
    if (!flagged || !mended) return false;
    g_autofree char *heading =
        g_strdup_printf("#define CUDALINT_COPY_%u\n#line 1 \"%s\"\n", number, copy->identity);
    copy->text = g_str_equal(flagged, mended)
                     ? g_strconcat(heading, flagged, NULL)
                     : g_strconcat("#if CUDALINT_CONTROL\n", heading, mended, "\n\n#else\n", heading, flagged,
                                   "\n\n#endif\n", NULL);
    return true;
}

const char *copies_make(Program *program, const GPtrArray *units) {
    g_array_sort(program->edits, compare_edits);
    for (guint i = 0; i < program->edits->len; i++)
        add_copy(program, g_array_index(program->edits, Edit, i).range.file);
    const guint edited = program->copies->len;
    add_includers(program, units);
    for (guint i = 0; i < program->copies->len; i++) {
        Copy *copy = program->copies->pdata[i];
        if (!is_plain_path(copy->identity)) return "its file's path can't be passed safely to nvcc";
        if (!write_text(program, copy, i + 1)) return "its text can't be edited for the run";
        if (i < edited)
            g_string_append_printf(
                program->checks,
                "#ifndef CUDALINT_COPY_%u\n#error the flagged file was not reached\n#endif\n", i + 1);
    }
    return NULL;
}
