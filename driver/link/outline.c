#include "driver/link/outline.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t qualifier, word; // `qualifier` is 0 unless `::` comes before the word.
} Name;

// A declaration outside any function or class, as far as it has been read.
typedef struct {
    Name name; // The last.
    bool follows_word, follows_scope;
    bool is_static, is_extern, is_template, is_namespace, is_operator;
    bool has_parameters, has_initializer, has_member_initializers;
    bool is_function_pointer;
    bool has_template_parameters; // Unlike an explicit instantiation, which defines without a body.
    unsigned parentheses;
    unsigned skipped; // Brackets, and the parentheses of a function pointer's parameters.
} Declaration;

typedef struct {
    GArray *defined, *offered, *words;
    GArray *declarators; // Of Name: those before a `(` in this declaration.
    Declaration declaration;
    unsigned depth; // Of braces, but for those of a namespace or `extern "C"`.
    bool mentions_cuda;
} Scan;

static bool is_word_character(char character) {
    return g_ascii_isalnum(character) || character == '_' || (character & 0x80);
}

uint32_t name_hash(const char *word) {
    uint32_t hash = 0x811c9dc5U;
    for (; is_word_character(*word); word++) hash = (hash ^ (uint8_t)*word) * 0x01000193U;
    return hash;
}

uint32_t qualified_name_hash(uint32_t qualifier, uint32_t name) {
    return (qualifier * 0x9e3779b1U) ^ name;
}

uint32_t static_name_hash(uint32_t name) {
    return qualified_name_hash(name_hash("static"), name);
}

static int compare_hashes(const void *left, const void *right) {
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

bool names_hold(Names names, uint32_t hash) {
    return names.count && bsearch(&hash, names.at, names.count, sizeof hash, compare_hashes);
}

static bool word_is(const char *word, const char *keyword) {
    return g_str_has_prefix(word, keyword) && !is_word_character(word[strlen(keyword)]);
}

static void take_word(Scan *scan, const char *word) {
    const uint32_t hash = name_hash(word);
    g_array_append_val(scan->words, hash);
    scan->mentions_cuda |=
        g_str_has_prefix(word, "cuda") || word_is(word, "__global__") || word_is(word, "__device__");
    Declaration *declaration = &scan->declaration;
    if (scan->depth || declaration->parentheses || declaration->skipped || declaration->is_operator) return;
    declaration->is_static |= word_is(word, "static") || word_is(word, "typedef") || word_is(word, "using");
    declaration->is_extern |= word_is(word, "extern");
    declaration->is_template |= word_is(word, "template");
    declaration->is_namespace |= word_is(word, "namespace");
    declaration->is_operator = word_is(word, "operator");
    declaration->name = (Name){declaration->follows_scope ? declaration->name.word : 0, hash};
    declaration->follows_word = true;
    declaration->follows_scope = false;
}

static bool has_name(const Declaration *declaration) {
    return declaration->follows_word && !declaration->has_initializer;
}

static void define(Scan *scan, Name name) {
    const uint32_t hash = scan->declaration.is_static ? static_name_hash(name.word)
                                                      : qualified_name_hash(name.qualifier, name.word);
    g_array_append_val(scan->defined, hash);
}

static void end_declaration(Scan *scan, bool defines_function) {
    for (guint i = 0; defines_function && i < scan->declarators->len; i++) {
        const Name name = g_array_index(scan->declarators, Name, i);
        define(scan, name);
        if (!scan->declaration.is_static && name.word != name_hash("template"))
            g_array_append_vals(scan->offered, name.qualifier ? &name.qualifier : &name.word, 1);
    }
    g_array_set_size(scan->declarators, 0);
    scan->declaration = (Declaration){0};
}

static void open_brace(Scan *scan) {
    const Declaration *declaration = &scan->declaration;
    const bool opens_scope = declaration->is_namespace ||
                             (declaration->is_extern && declaration->name.word == name_hash("extern"));
    scan->depth += !opens_scope;
    end_declaration(scan, declaration->has_parameters);
}

// What follows a variable's name, and leaves that the last one.
static bool skips(Declaration *declaration, char mark) {
    const bool opens =
        mark == '[' || (mark == '(' && (declaration->is_function_pointer || declaration->skipped));
    const bool closes = mark == ']' || mark == ')';
    const bool is_inside = declaration->skipped > 0;
    declaration->is_function_pointer |= mark == ')' && !is_inside;
    declaration->skipped += opens - (closes && is_inside);
    return opens || closes || is_inside;
}

static void take_punctuation(Scan *scan, char mark) {
    Declaration *declaration = &scan->declaration;
    if (scan->depth) {
        scan->depth += (mark == '{') - (mark == '}');
        return;
    }
    if (declaration->is_operator && !strchr("(;{", mark)) return;
    if (!declaration->parentheses && !strchr(";{}", mark) && skips(declaration, mark)) return;
    const bool may_end_variable = !declaration->parentheses && !declaration->has_parameters;
    if (has_name(declaration) && !declaration->parentheses && !declaration->has_member_initializers) {
        if (may_end_variable && (mark == '=' || (strchr(";,", mark) && !declaration->is_extern)))
            define(scan, declaration->name);
        if (mark == '(' || (mark == '<' && declaration->is_template))
            g_array_append_val(scan->declarators, declaration->name);
    }
    switch (mark) {
    case '(': declaration->parentheses++; break;
    case ')': declaration->parentheses -= declaration->parentheses > 0; break;
    case '=': declaration->has_initializer |= may_end_variable && !declaration->is_template; break;
    case ':': declaration->has_member_initializers |= !declaration->parentheses; break;
    case '<': declaration->has_template_parameters |= declaration->name.word == name_hash("template"); break;
    case '{': open_brace(scan); return;
    case '}':
    case ';':
        end_declaration(scan, declaration->is_template && !declaration->has_template_parameters &&
                                  !declaration->is_extern);
        return;
    default: break;
    }
    declaration->has_parameters |= mark == '(';
    declaration->follows_word = declaration->is_operator = false;
}

static const char *after_literal(const char *at) {
    const char quote = *at++;
    for (; *at && *at != quote && *at != '\n'; at++) at += at[0] == '\\' && at[1];
    return at + (*at == quote);
}

static const char *after_comment(const char *at) {
    if (at[1] == '/') return at + strcspn(at, "\r\n");
    const char *end = strstr(at + 2, "*/");
    return end ? end + 2 : at + strlen(at);
}

// A macro's words count as mentioned, but its braces are no part of the file's.
static const char *after_directive(Scan *scan, const char *at) {
    scan->depth++;
    while (*at && *at != '\n') {
        if (is_word_character(*at)) take_word(scan, at);
        if (at[0] == '/' && at[1] == '*')
            at = after_comment(at);
        else if (is_word_character(*at))
            while (is_word_character(*at)) at++;
        else if (g_str_has_prefix(at, "\\\r\n"))
            at += 3;
        else
            at += g_str_has_prefix(at, "\\\n") ? 2 : 1;
    }
    scan->depth--;
    return at;
}

static const char *take_token(Scan *scan, const char *at) {
    if (is_word_character(*at)) {
        const bool is_number = g_ascii_isdigit(*at);
        if (!is_number) take_word(scan, at);
        while (is_word_character(*at) || (is_number && *at == '\'')) at++;
        return at;
    }
    if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) return after_comment(at);
    if (*at == '"' || *at == '\'') return after_literal(at);
    if (*at == '#') return after_directive(scan, at);
    if (at[0] == ':' && at[1] == ':') {
        scan->declaration.follows_scope =
            !scan->depth && !scan->declaration.parentheses && scan->declaration.follows_word;
        return at + 2;
    }
    const bool opens_pointer =
        at[0] == '(' && at[1] == '*' && !scan->declaration.parentheses && !scan->declaration.skipped;
    if (!g_ascii_isspace(*at) && *at != '~' && !opens_pointer) take_punctuation(scan, *at);
    return at + 1;
}

static GVariant *sorted_set(GArray *hashes) {
    g_array_sort(hashes, compare_hashes);
    uint32_t *at = (uint32_t *)hashes->data;
    guint kept = 0;
    for (guint i = 0; i < hashes->len; i++)
        if (!kept || at[i] != at[kept - 1]) at[kept++] = at[i];
    return g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, at, kept, sizeof *at);
}

GVariant *outline_scan(const char *text) {
    g_autoptr(GArray) defined = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GArray) words = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GArray) offered = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GArray) declarators = g_array_new(false, false, sizeof(Name));
    Scan scan = {.defined = defined, .offered = offered, .words = words, .declarators = declarators};
    while (*text) text = take_token(&scan, text);
    return g_variant_ref_sink(g_variant_new("(b@au@au@au)", scan.mentions_cuda, sorted_set(defined),
                                            sorted_set(offered), sorted_set(words)));
}

static Names names_at(GVariant *scanned, size_t position) {
    g_autoptr(GVariant) hashes = g_variant_get_child_value(scanned, position);
    Names names = {0};
    names.at = g_variant_get_fixed_array(hashes, &names.count, sizeof *names.at);
    return names;
}

Outline outline_of(GVariant *scanned) {
    gboolean mentions_cuda = false;
    g_variant_get_child(scanned, 0, "b", &mentions_cuda);
    return (Outline){mentions_cuda, names_at(scanned, 1), names_at(scanned, 2), names_at(scanned, 3)};
}
