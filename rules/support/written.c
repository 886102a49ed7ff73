#include "rules/support/written.h"

#include "analyzer/ir/query.h"

#include <string.h>

typedef struct {
    char *text;
    GArray *tokens;
    GHashTable *ambiguous; // Interned names.
} WrittenFile;

struct Written {
    IrProgram *program;
    GHashTable *files;     // From an interned path to its WrittenFile.
    GHashTable *functions; // From an IrFunction to its WrittenFunction, or to NULL.
    GHashTable *callers;   // From a call or a launch to its IrFunction.
};

static void file_free(void *data) {
    WrittenFile *file = data;
    g_free(file->text);
    g_array_unref(file->tokens);
    g_hash_table_unref(file->ambiguous);
    g_free(file);
}

static void function_free(void *data) {
    WrittenFunction *function = data;
    if (!function) return;
    g_hash_table_unref(function->declared);
    g_hash_table_unref(function->unseen);
    g_hash_table_unref(function->setters);
    g_free(function);
}

Written *written_new(IrProgram *program) {
    Written *written = g_new(Written, 1);
    *written =
        (Written){program, g_hash_table_new_full(NULL, NULL, NULL, file_free),
                  g_hash_table_new_full(NULL, NULL, NULL, function_free), g_hash_table_new(NULL, NULL)};
    return written;
}

void written_free(Written *written) {
    g_hash_table_unref(written->files);
    g_hash_table_unref(written->functions);
    g_hash_table_unref(written->callers);
    g_free(written);
}

// The brace that opens the body of the function whose head holds `at`, or NULL for a mere declaration.
static const Token *body_opening(const Token *at) {
    while (*at->text && !token_is(at, "{ ;")) at = token_is(at, "(") ? token_closing(at) : at + 1;
    return token_is(at, "{") ? at : NULL;
}

static GHashTable *ambiguous_names(const GArray *tokens) {
    GHashTable *ambiguous = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) kernels = g_hash_table_new(NULL, NULL);
    for (const Token *at = &g_array_index(tokens, Token, 1); *at->text; at++) {
        if (token_is(at, "#undef")) g_hash_table_add(ambiguous, (char *)at[1].text);
        const Token *body = token_is(at, "__global__") ? body_opening(at) : NULL;
        for (const Token *name = at; body && name < body; name++)
            if (token_is(name + 1, "( <") && !g_hash_table_add(kernels, (char *)name->text))
                g_hash_table_add(ambiguous, (char *)name->text);
    }
    return ambiguous;
}

static const WrittenFile *file_of(Written *written, const char *path) {
    WrittenFile *file = g_hash_table_lookup(written->files, path);
    if (file) return file;
    IrProgram *program = written->program;
    g_autofree char *text =
        path ? program->front_end->text(program, (SourceRange){path, 1, 1, INT32_MAX, 1}) : NULL;
    file = g_new(WrittenFile, 1);
    file->text = g_strdup(text ? text : "");
    file->tokens = tokens_scan(file->text);
    file->ambiguous = ambiguous_names(file->tokens);
    g_hash_table_insert(written->files, (char *)path, file);
    return file;
}

Span written_span(Written *written, SourceRange range) {
    return tokens_in(file_of(written, range.file)->tokens, range);
}

const Token *written_token(Written *written, SourceRange range, const char *text) {
    const Span span = written_span(written, range);
    return span_length(span) == 1 && g_strcmp0(span.first->text, text) == 0 ? span.first : NULL;
}

static const char *line_start(Written *written, const char *file, uint32_t line) {
    const char *at = file_of(written, file)->text;
    for (; line > 1 && *at; line--) {
        at += strcspn(at, "\r\n");
        at += g_str_has_prefix(at, "\r\n") ? 2 : *at != '\0';
    }
    return at;
}

const char *written_indentation(Written *written, const char *file, uint32_t line) {
    const char *start = line_start(written, file, line);
    g_autofree char *indentation = g_strndup(start, strspn(start, " \t"));
    return g_intern_string(indentation);
}

uint32_t written_line_end(Written *written, const char *file, const Token *last) {
    const char *start = line_start(written, file, last->line);
    g_autoptr(GString) line = g_string_new_len(start, (gssize)strcspn(start, "\r\n"));
    g_string_replace(line, "\xEF\xBF\xBD", "?", 0); // It stands for one byte that isn't UTF-8.
    const char *rest = line->str + MIN(last->end_column - 1, line->len);
    return strstr(rest, "/*") || strchr(rest, '\\') ? 0 : (uint32_t)line->len + 1;
}

bool written_has_several_meanings(Written *written, const char *file, const char *name) {
    return g_hash_table_contains(file_of(written, file)->ambiguous, name);
}

typedef struct {
    Written *written;
    WrittenFunction *function;
    GHashTable *seen; // The tokens at which the IR has a variable.
} Survey;

static void note_setter(WrittenFunction *function, const IrNode *user, uint32_t position) {
    const IrNode *address = ir_without_conversions(user->children[position]);
    if (!ir_is_local(address) || user->kind == IR_LOAD || user != ir_without_conversions(user)) return;
    const bool stores = user->kind == IR_STORE && position == 0;
    const IrNode *setter = stores ? ir_without_conversions(user->children[1]) : user;
    if (address->variable->type->kind == TYPE_POINTER && setter->kind == IR_INTEGER && setter->number == 0)
        return;
    const bool is_first = !g_hash_table_contains(function->setters, address->variable);
    g_hash_table_insert(function->setters, address->variable, is_first ? (IrNode *)setter : NULL);
}

static void note_node(const IrNode *node, void *context) {
    Survey *survey = context;
    for (uint32_t i = 0; i < node->count; i++) note_setter(survey->function, node, i);
    if ((node->kind != IR_VARIABLE && node->kind != IR_DECLARE) || !node->variable->name) return;
    const IrVariable *variable = node->variable;
    const SourceRange range = node->kind == IR_DECLARE ? variable->range : node->range;
    g_hash_table_add(survey->seen, (Token *)written_token(survey->written, range, variable->name));
    if (node->kind == IR_DECLARE)
        g_hash_table_add(survey->function->declared, (char *)g_intern_string(variable->name));
}

// It errs towards yes. `in_list` is for a typedef or an enum, where a name may follow anything.
static bool may_be_declared_at(const Token *name, bool in_list) {
    return token_is(name + 1, "= ; , > { }") &&
           (in_list || (token_is_name(name - 1) && !token_is(name - 1, "return else case const volatile")));
}

static void note_names(WrittenFunction *function, GHashTable *seen) {
    const Token *unevaluated_until = NULL;
    bool in_list = false;
    for (const Token *at = function->head.first; at < function->body.end; at++) {
        if (token_is(at, "typedef enum ;")) in_list = !token_is(at, ";");
        if (token_is(at, "sizeof") && token_is(at + 1, "(")) unevaluated_until = token_closing(at + 1);
        if (!token_is_name(at)) continue;
        if (may_be_declared_at(at, in_list)) g_hash_table_add(function->declared, (char *)at->text);
        const bool declares_array = token_is(at + 1, "[") && token_is(at + 2, "]");
        if (at >= function->body.first && !(unevaluated_until && at < unevaluated_until) && !declares_array &&
            !token_is(at - 1, ". ->") && !g_hash_table_contains(seen, at))
            g_hash_table_add(function->unseen, (char *)at->text);
    }
}

static WrittenFunction *function_new(Written *written, const IrFunction *function) {
    const Token *name = written_span(written, function->range).first;
    const Token *open = name && function->body ? body_opening(name) : NULL;
    if (!open) return NULL;
    WrittenFunction *result = g_new(WrittenFunction, 1);
    *result = (WrittenFunction){
        .function = function,
        .head = {token_statement_start(name), open},
        .body = {open, token_closing(open)},
        .declared = g_hash_table_new(NULL, NULL),
        .unseen = g_hash_table_new(NULL, NULL),
        .setters = g_hash_table_new(NULL, NULL),
    };
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        g_hash_table_add(result->declared, (char *)g_intern_string(function->parameters[i]->name));
        g_hash_table_insert(result->setters, function->parameters[i], NULL); // Each caller sets it.
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ir_walk(function->body, note_node, &(Survey){written, result, seen});
    note_names(result, seen);
    return result;
}

const WrittenFunction *written_function(Written *written, const IrFunction *function) {
    if (!g_hash_table_contains(written->functions, function))
        g_hash_table_insert(written->functions, (IrFunction *)function, function_new(written, function));
    return g_hash_table_lookup(written->functions, function);
}

typedef struct {
    GHashTable *callers;
    IrFunction *function;
} CallIndex;

static void index_call(const IrNode *node, void *context) {
    const CallIndex *index = context;
    if (node->kind == IR_CALL || node->kind == IR_LAUNCH)
        g_hash_table_insert(index->callers, (IrNode *)node, index->function);
}

const WrittenFunction *written_caller(Written *written, const IrNode *call) {
    const GPtrArray *functions = written->program->functions;
    const bool is_indexed = g_hash_table_size(written->callers) > 0;
    for (guint i = 0; !is_indexed && i < functions->len; i++) {
        IrFunction *function = functions->pdata[i];
        if (function->body) ir_walk(function->body, index_call, &(CallIndex){written->callers, function});
    }
    const IrFunction *function = g_hash_table_lookup(written->callers, call);
    const WrittenFunction *caller = function ? written_function(written, function) : NULL;
    const Token *start =
        caller && call->range.file == function->range.file ? written_span(written, call->range).first : NULL;
    return start && start > caller->body.first && start < caller->body.end ? caller : NULL;
}

const IrNode *written_only_setter(const WrittenFunction *function, const IrVariable *local) {
    if (g_hash_table_contains(function->unseen, g_intern_string(local->name))) return NULL;
    return g_hash_table_lookup(function->setters, local);
}
