#include "rules/support/launch_site.h"

#include "analyzer/ir/query.h"

#include <string.h>

// These mean the same everywhere.
static const char TYPE_WORDS[] =
    "bool char short int long signed unsigned float double size_t int32_t uint32_t "
    "int64_t uint64_t __half float2 float3 float4 double2 int2 int4";

static const char *intern_format(const char *format, const char *text) {
    g_autofree char *whole = g_strdup_printf(format, text);
    return g_intern_string(whole);
}

static Span operand_span(const LaunchSite *site, unsigned child) {
    return written_span(site->written, site->launch->place.node->children[child]->range);
}

// Whether it is one whole item of its list. A macro may stand for several.
static bool is_list_item(Span span) {
    return span_length(span) && token_is(span.first - 1, ", (") && token_is(span.end, ", ) >");
}

// Whether writing it a second time changes nothing.
static bool can_be_repeated(Span span) {
    for (const Token *at = span.first; at != span.end; at++) {
        const bool is_operand = token_is_name(at) || g_ascii_isdigit(*at->text);
        if (is_operand ? token_is(at + 1, "(") : !token_is(at, ". -> :: + - * / % ( ) < >")) return false;
    }
    return span_length(span) > 0;
}

typedef struct {
    bool has_effects, has_operators;
} Contents;

static void note_contents(const IrNode *node, void *context) {
    Contents *contents = context;
    contents->has_effects |= node->kind == IR_UPDATE || (node->kind >= IR_CALL && node->kind <= IR_OPAQUE);
    contents->has_operators |= node->kind == IR_BINARY || node->kind == IR_IF;
}

// A macro hides its contents from the tokens, but not from the IR.
static Contents contents_of(const IrNode *node) {
    Contents contents = {0};
    ir_walk(node, note_contents, &contents);
    return contents;
}

static Formula formula_of(LaunchSite *site, Span span, Contents contents, int64_t value, bool is_positive) {
    int64_t number = 0;
    if (!span_length(span)) return (Formula){0};
    if (span_length(span) == 1 && token_number(span.first, &number)) return formula_number((double)number);
    if (!can_be_repeated(span) || contents.has_effects) return (Formula){0};
    const bool is_enclosed = token_is(span.first, "(") && token_closing(span.first) == span.end - 1;
    const bool needs_brackets = !is_enclosed && (contents.has_operators || span_find(span, "+ - * / % < >"));
    return formula_name(&site->names, intern_format(needs_brackets ? "(%s)" : "%s", span_text(span)), value,
                        is_positive);
}

static Formula block_size(LaunchSite *site, unsigned axis) {
    const IrNode *block = site->launch->place.node->children[LAUNCH_BLOCK];
    const Contents contents = contents_of(block);
    const int64_t value = site->launch->block[axis].number;
    const Span span = operand_span(site, LAUNCH_BLOCK);
    if (token_is(span.first, "dim3") && token_is(span.first + 1, "( {") &&
        token_closing(span.first + 1) == span.end - 1) {
        const Span item = token_list_item(span.first + 1, axis);
        if (item.first) return formula_of(site, item, contents, value, true);
        return amount_is(site->launch->block[axis], 1) ? formula_number(1) : (Formula){0};
    }
    if (block->is_number) return axis ? formula_number(1) : formula_of(site, span, contents, value, true);
    if (!can_be_repeated(span) || contents.has_effects || span_find(span, "+ - * / % < >"))
        return (Formula){0};
    const char *member = intern_format((const char *[]){"%s.x", "%s.y", "%s.z"}[axis], span_text(span));
    return formula_name(&site->names, member, value, true);
}

static const Token *kernel_name(const LaunchSite *site) {
    return written_span(site->written, site->kernel->function->range).first;
}

static void note_assignment(const IrNode *variable, void *assigns) {
    *(bool *)assigns |= variable->variable->name != NULL;
}

bool launch_site_init(LaunchSite *site, Written *written, const LaunchFact *launch) {
    const IrNode *node = launch->place.node;
    *site = (LaunchSite){.written = written,
                         .launch = launch,
                         .kernel = written_function(written, launch->kernel),
                         .host = written_caller(written, node)};
    if (!site->kernel || !site->host || node->in_macro) return false;
    const IrNode *callee = ir_without_conversions(node->children[LAUNCH_KERNEL]);
    const char *name = kernel_name(site)->text;
    bool assigns = false;
    ir_walk_assigned(node, note_assignment, &assigns);
    if (assigns || callee->kind != IR_FUNCTION || !span_find(written_span(written, callee->range), name) ||
        written_has_several_meanings(written, launch->kernel->range.file, name) ||
        !is_list_item(operand_span(site, LAUNCH_BLOCK)))
        return false;
    for (unsigned axis = 0; axis < 3; axis++) site->block[axis] = block_size(site, axis);
    return true;
}

// Empty unless the launch writes this argument out.
static Span argument_span(const LaunchSite *site, uint32_t position) {
    const IrNode *node = site->launch->place.node;
    if (node->packed || LAUNCH_ARGUMENTS + position >= node->count) return (Span){0};
    const Span launch = written_span(site->written, node->range);
    const Token *open = launch.first;
    while (open < launch.end && !(token_is(open, "(") && token_closing(open) == launch.end - 1)) open++;
    if (open == launch.end) return (Span){0};
    // With a macro that stands for several arguments, the two differ.
    const Span item = token_list_item(open, position);
    const Span lowered = operand_span(site, LAUNCH_ARGUMENTS + position);
    const bool is_last = LAUNCH_ARGUMENTS + position + 1 == node->count;
    const bool is_shared =
        !is_last && operand_span(site, LAUNCH_ARGUMENTS + position + 1).first == lowered.first;
    return lowered.first && item.first && lowered.first >= item.first && lowered.end <= item.end && !is_shared
               ? item
               : (Span){0};
}

Formula launch_site_argument(LaunchSite *site, uint32_t position) {
    const Span span = argument_span(site, position);
    if (!span.first || position >= site->launch->argument_count) return (Formula){0};
    const IrNode *argument = site->launch->place.node->children[LAUNCH_ARGUMENTS + position];
    if (ir_without_conversions(argument)->type->kind != TYPE_INTEGER) return (Formula){0};
    const Amount amount = amount_of(site->launch->arguments[position].value);
    return formula_of(site, span, contents_of(argument), amount.certainty == UNKNOWN ? -1 : amount.number,
                      false);
}

// The position of `name` among the kernel's template parameters, or -1.
static int template_position(const LaunchSite *site, const char *name) {
    const Token *head = site->kernel->head.first;
    if (!token_is(head, "template") || !token_is(head + 1, "<")) return -1;
    for (unsigned position = 0;; position++) {
        const Span item = token_list_item(head + 1, position);
        if (!span_length(item)) return -1;
        const Token *equals = span_find(item, "=");
        if ((equals ? equals : item.end)[-1].text == name) return (int)position;
    }
}

static Span template_argument(const LaunchSite *site, unsigned position) {
    const IrNode *callee = ir_without_conversions(site->launch->place.node->children[LAUNCH_KERNEL]);
    const Span span = written_span(site->written, callee->range);
    const Token *open = span_find(span, kernel_name(site)->text) + 1;
    return open < span.end && token_is(open, "<") ? token_list_item(open, position) : (Span){0};
}

// Whether a name from outside the kernel means the same at the launch.
static bool is_visible(const LaunchSite *site, const char *name) {
    const IrFunction *kernel = site->kernel->function, *host = site->host->function;
    const char *last_colon = strrchr(kernel->name, ':');
    const size_t scope_length = last_colon ? (size_t)(last_colon + 1 - kernel->name) : 0;
    const bool comes_later = kernel->range.file != host->range.file || kernel->range.line <= host->range.line;
    // A lambda or a method also sees the names of what surrounds it.
    return comes_later && !host->owner && strncmp(kernel->name, host->name, scope_length) == 0 &&
           !g_hash_table_contains(site->kernel->declared, name) &&
           !g_hash_table_contains(site->host->declared, name) &&
           !written_has_several_meanings(site->written, kernel->range.file, name) &&
           !written_has_several_meanings(site->written, host->range.file, name);
}

Formula launch_site_constant(LaunchSite *site, const Token *token, int64_t value) {
    if (token_is(token, "warpSize")) return formula_number((double)value);
    Span span = {token, token + 1};
    const int position = template_position(site, token->text);
    if (position >= 0)
        span = template_argument(site, (unsigned)position);
    else if (token_is_name(token) && !is_visible(site, token->text))
        return (Formula){0};
    return value < 0 ? (Formula){0} : formula_of(site, span, (Contents){0}, value, false);
}

// The type in `TYPE name[]` or `TYPE *name`, without what only qualifies it; empty if it is any less plain.
static Span element_before(const Token *name) {
    static const char QUALIFIERS[] =
        "extern static const volatile __shared__ __device__ __restrict__ __restrict";
    Span type = {name, name};
    if (!token_is(name + 1, "[")) {
        while (token_is(type.end - 1, QUALIFIERS)) type.end--;
        if (!token_is(--type.end, "*")) return (Span){0};
    } else if (!token_is(name + 2, "]") || token_is(name + 3, "[")) {
        return (Span){0};
    }
    while (token_is(type.end - 1, QUALIFIERS)) type.end--;
    type.first = type.end;
    while (token_is(type.first - 1, "::") ||
           (token_is_name(type.first - 1) && !token_is(type.first - 1, QUALIFIERS)))
        type.first--;
    // `unsigned const int`, and what __align__ is followed by.
    const Token *before = type.first - 1;
    while (token_is(before, QUALIFIERS)) before--;
    return token_is(before, "; { } ( ) ,") && !span_find(type, "auto") ? type : (Span){0};
}

// A template's type that the launch leaves to be deduced from a parameter `T *p`.
static const char *deduced_type(const LaunchSite *site, const char *name) {
    const IrFunction *kernel = site->kernel->function;
    for (uint32_t i = 0; i < kernel->parameter_count; i++) {
        const Token *parameter = written_span(site->written, kernel->parameters[i]->range).first;
        const Span type = parameter ? element_before(parameter) : (Span){0},
                   argument = argument_span(site, i);
        if (span_length(type) != 1 || type.first->text != name || !can_be_repeated(argument)) continue;
        const IrNode *value =
            ir_without_conversions(site->launch->place.node->children[LAUNCH_ARGUMENTS + i]);
        if (span_length(argument) == 1 && value->kind == IR_LOAD && ir_is_local(value->children[0])) {
            const IrVariable *pointer = value->children[0]->variable;
            const Token *declared = written_token(site->written, pointer->range, argument.first->text);
            const Span own = declared ? element_before(declared) : (Span){0};
            if (span_length(own) && !g_hash_table_contains(site->host->unseen, declared->text))
                return span_text(own);
        }
        return intern_format(span_find(argument, "+ -") ? "*(%s)" : "*%s", span_text(argument));
    }
    return NULL;
}

// Each kernel may declare the same extern array again, and the variable has the place of only one.
static const Token *declaration_of(const LaunchSite *site, const IrVariable *variable) {
    const Span body = site->kernel->body;
    for (const Token *at = body.first; variable->storage == STORAGE_DYNAMIC_SHARED && at < body.end; at++)
        if (token_is(at, variable->name) && token_is(at + 1, "[") && token_is(at + 2, "]")) return at;
    return written_token(site->written, variable->range, variable->name);
}

const char *launch_site_element_type(LaunchSite *site, const IrVariable *variable) {
    const Token *name = declaration_of(site, variable);
    const Span type = name ? element_before(name) : (Span){0};
    if (!span_length(type)) return NULL;
    const int position = span_length(type) == 1 ? template_position(site, type.first->text) : -1;
    if (position >= 0) {
        const Span given = template_argument(site, (unsigned)position);
        return span_length(given) ? span_text(given) : deduced_type(site, type.first->text);
    }
    for (const Token *at = type.first; at < type.end; at++)
        if (!token_is(at, TYPE_WORDS) && !is_visible(site, at->text)) return NULL;
    return span_text(type);
}
