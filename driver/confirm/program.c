// Assembles a generated program: a comment on the finding, the support code it uses, the witness's values,
// and the body. The user's text reaches only the comment, escaped.
#include "driver/confirm/program.h"

#include "driver/confirm/support.h"
#include "rules/rule.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COMMENT_LENGTH = 300, MAX_COMMENTED_FIELDS = 16 };

static const struct {
    const char *name;
    int64_t bytes;
} scalars[] = {
    {"char", 1}, {"signed char", 1},   {"unsigned char", 1}, {"short", 2},     {"unsigned short", 2},
    {"int", 4},  {"unsigned", 4},      {"unsigned int", 4},  {"float", 4},     {"double", 8},
    {"long", 8}, {"unsigned long", 8}, {"size_t", 8},        {"long long", 8}, {"unsigned long long", 8},
};

static void copy_free(void *data) {
    Copy *copy = data;
    g_free(copy->name);
    g_free(copy->text);
    g_free(copy);
}

Program *program_new(const Finding *finding, Subject subject, unsigned number, const char *suffix) {
    Program *program = g_new0(Program, 1);
    program->finding = finding;
    program->subject = subject;
    program->definitions = g_string_new(NULL);
    program->epilogue = g_string_new(NULL);
    program->slots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    program->flags = g_ptr_array_new_with_free_func(g_free);
    program->name = g_strdup_printf("%02u-%s%s", number, rule_name(finding->rule), suffix);
    program->checks = g_string_new(NULL);
    program->tokens = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    program->edits = g_array_new(false, false, sizeof(Edit));
    program->copies = g_ptr_array_new_with_free_func(copy_free);
    return program;
}

void program_free(Program *program) {
    if (!program) return;
    g_string_free(program->definitions, true);
    g_string_free(program->epilogue, true);
    g_hash_table_unref(program->slots);
    g_ptr_array_unref(program->flags);
    g_string_free(program->checks, true);
    g_hash_table_unref(program->tokens);
    g_array_unref(program->edits);
    g_ptr_array_unref(program->copies);
    g_free(program->name);
    g_free(program->rejected_name);
    g_free(program);
}

void program_define(Program *program, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(program->definitions, format, arguments);
    va_end(arguments);
    g_string_append_c(program->definitions, '\n');
}

void program_number(Program *program, const char *name, int64_t value) {
    program_define(program, "constexpr long long %s = %" PRId64 ";", name, value);
}

void program_flag(Program *program, const char *name, bool value) {
    program_define(program, "constexpr bool %s = %s;", name, value ? "true" : "false");
}

void program_dim3(Program *program, const char *name, Dim3 value) {
    program_define(program, "constexpr dim3 %s(%" PRId64 ", %" PRId64 ", %" PRId64 ");", name, value.x,
                   value.y, value.z);
}

void program_slot(Program *program, const char *name, const char *text) {
    g_hash_table_insert(program->slots, g_strdup_printf("${%s}", name), g_strdup(text));
}

void program_edit(Program *program, SourceRange range, EditRole role, const char *text) {
    const Edit edit = {range, role, g_intern_string(text)};
    g_array_append_val(program->edits, edit);
}

void program_uses_child_launches(Program *program) {
    g_ptr_array_add(program->flags, g_strdup("-rdc=true"));
}

void program_reach(Program *program, Reach reach) {
    program_number(program, "kSize", reach.size);
    program_number(program, "kOffset", reach.offset);
    program_number(program, "kBytes", reach.bytes);
}

void program_ranges(Program *program, RangePair pair) {
    program_number(program, "kSize", pair.size);
    program_number(program, "kFirstOffset", pair.offset[0]);
    program_number(program, "kFirstBytes", pair.bytes[0]);
    program_number(program, "kSecondOffset", pair.offset[1]);
    program_number(program, "kSecondBytes", pair.bytes[1]);
}

int64_t scalar_bytes(const char *type) {
    for (size_t i = 0; i < G_N_ELEMENTS(scalars); i++)
        if (g_strcmp0(type, scalars[i].name) == 0) return scalars[i].bytes;
    return 0;
}

void program_element(Program *program, const char *type, int64_t sizes) {
    int64_t bytes = scalar_bytes(type);
    program_define(program, "using Element = %s;", bytes > 0 && sizes % bytes == 0 ? type : "unsigned char");
}

const char *sanitizer_name(Sanitizer sanitizer) {
    static const char *const names[] = {NULL, "memcheck", "racecheck", "synccheck"};
    return names[sanitizer];
}

const char *subject_name(Subject subject) {
    return subject == SUBJECT_KERNEL ? "kernel" : "pattern";
}

// As ASCII JSON, a value holds no line break and can't end in the backslash that would continue the comment.
static void append_comment(GString *source, const char *label, const json_t *value) {
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    g_autofree char *escaped_label = g_strescape(label, NULL);
    g_string_append_printf(source, "//   %.40s: %.*s%s\n", escaped_label, MAX_COMMENT_LENGTH, text,
                           strlen(text) > MAX_COMMENT_LENGTH ? "..." : "");
    free(text);
}

static void append_text_comment(GString *source, const char *label, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    json_auto_t *value = json_string(valid);
    append_comment(source, label, value);
}

static void append_heading(GString *source, const Program *program) {
    const Finding *finding = program->finding;
    g_autofree char *place =
        g_strdup_printf("%s:%" PRIu32, finding->range.file ? finding->range.file : "", finding->range.line);
    g_string_append_printf(source, "// Generated by `cudalint confirm` for a finding of %s:\n",
                           rule_name(finding->rule));
    append_text_comment(source, "place", place);
    append_text_comment(source, "message", finding->message);
    g_string_append_printf(source, "// Its witness%s:\n",
                           program->subject == SUBJECT_PATTERN ? " (large sizes are scaled down below)" : "");
    int fields = 0;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(finding->witness, key, value) {
        if (fields++ < MAX_COMMENTED_FIELDS) append_comment(source, key, value);
    }
    g_string_append_printf(source, "//\n// Predicted symptom: %s.\n// With " CONTROL_FLAG ": %s.\n",
                           program->symptom, program->control);
}

// A slot's text may name other slots.
static GString *expand_slots(const Program *program) {
    GString *body = g_string_new(NULL);
    g_string_printf(body, "\n%s%s", program->definitions->str, program->code);
    for (unsigned replaced = 1; replaced > 0;) {
        replaced = 0;
        GHashTableIter slots;
        void *name = NULL;
        void *text = NULL;
        g_hash_table_iter_init(&slots, program->slots);
        while (g_hash_table_iter_next(&slots, &name, &text))
            replaced += g_string_replace(body, name, text, 0);
    }
    return body;
}

char *program_source(const Program *program, unsigned seconds) {
    g_autoptr(GString) body = expand_slots(program);
    support_prepend_helpers(body, seconds, !program->control_is_mended_text);

    GString *source = g_string_new(NULL);
    append_heading(source, program);
    support_append_includes(source, body->str);
    if (program->subject == SUBJECT_KERNEL)
        g_string_append_printf(source, "\nnamespace harness {\n%s} // namespace harness\n", body->str);
    else
        g_string_append(source, body->str);
    g_string_append(source, program->epilogue->str);
    return g_string_free(source, false);
}
