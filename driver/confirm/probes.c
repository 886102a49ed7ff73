#include "driver/confirm/probes.h"

#include "driver/files.h"
#include "rules/support/statements.h"

#include <string.h>

static const char common_code[] = R"cuda(
// It lies in the host's memory, which can still be read after a kernel has been ended.
struct Catch { long long a, b, c; int is_complete; };
static volatile Catch *seen;
__device__ volatile Catch *catch_on_host;
__device__ int is_caught, is_reached;

#ifdef __CUDA_ARCH__
#define ON_DEVICE(...) __VA_ARGS__
#else
#define ON_DEVICE(...)
#endif

__device__ void reached() { is_reached = 1; }
__device__ __noinline__ void caught(long long a, long long b = 0, long long c = 0) {
    volatile Catch *note = catch_on_host;
    if (!atomicExch(&is_caught, 1)) {
        note->a = a, note->b = b, note->c = c;
        __threadfence_system();
        note->is_complete = 1;
    }
    while (!note->is_complete) {}
    __threadfence_system();
    __trap();
}

// The compiler may not reason about an address that has been through here.
__device__ long long address_of(const volatile void *pointer) {
    long long address = (long long)pointer;
    asm volatile("" : "+l"(address));
    return address;
}

static void connect_probes() {
    SETUP(cudaHostAlloc((void **)&seen, sizeof *seen, cudaHostAllocMapped));
    seen->is_complete = 0;
    SETUP(cudaMemcpyToSymbol(catch_on_host, &seen, sizeof seen));
}

static void require_reached() {
    int was_reached;
    SETUP(cudaMemcpyFromSymbol(&was_reached, is_reached, sizeof was_reached));
    if (!was_reached && !CUDALINT_CONTROL) END(2, "failed: with this data no thread reached the flagged code");
}
${probes})cuda";

static const char allocation_code[] = R"cuda(${allocation_hooks}
struct Heap {};
__host__ __device__ void allocating() { ON_DEVICE(reached(), before_allocation()); }
template <class T> __host__ __device__ T *allocated(T *block) {
    ON_DEVICE(after_allocation((void *)block));
    return block;
}
template <class T> __host__ __device__ cudaError_t allocated(T **block, size_t bytes) {
    cudaError_t error = cudaMalloc((void **)block, bytes);
    allocated(error ? nullptr : *block);
    return error;
}
)cuda";

// A constructor would fault on a null pointer before a probe around `new` could see it.
static const char new_operators[] = R"cuda(
__host__ __device__ void *operator new(size_t bytes, harness::Heap) {
    return harness::allocating(), harness::allocated(operator new(bytes));
}
__host__ __device__ void *operator new[](size_t bytes, harness::Heap) {
    return harness::allocating(), harness::allocated(operator new[](bytes));
}
)cuda";

Span probe_span(Program *program, SourceRange range) {
    const SourceText *text = range.file ? sources_text(program->sources, range.file, NULL) : NULL;
    if (!text) return (Span){0};
    GArray *tokens = g_hash_table_lookup(program->tokens, text);
    if (!tokens) {
        g_autofree char *valid = g_utf8_make_valid(skip_byte_order_mark(text->bytes), -1);
        g_hash_table_insert(program->tokens, (void *)text, tokens = tokens_scan(valid));
    }
    return tokens_in(tokens, range);
}

SourceRange probe_related(const Program *program, guint index) {
    const GArray *related = program->finding->related;
    return index < related->len ? g_array_index(related, RelatedPlace, index).range : (SourceRange){0};
}

const Token *probe_operator(Span expression, const char *text) {
    const Token *found = NULL;
    for (const Token *at = expression.first; at && at < expression.end; at++)
        if (token_is(at, "( [ {"))
            at = token_closing(at);
        else if (at > expression.first && token_is(at, text))
            found = at;
    return found;
}

// What is left of a store, an update or a copy when all but the accessed memory is taken away.
static Span without_operators(Span span, bool reads) {
    for (const Token *at = span.first; at < span.end; at++) {
        if (token_is(at, "( [ {")) at = token_closing(at);
        if (!token_is(at, "=")) continue;
        const Token *end = at;
        while (end > span.first && token_is(end - 1, "+ - * / % & | ^ < >")) end--;
        span = reads && end == at ? (Span){at + 1, span.end} : (Span){span.first, end};
        break;
    }
    if (token_is(span.first, "++ --")) span.first++;
    if (token_is(span.end - 1, "++ --") && !token_is(span.first, "*")) span.end--;
    return span;
}

Target probe_target(Program *program, SourceRange range, const json_t *access) {
    Span span = probe_span(program, range);
    if (!span_length(span)) return (Target){0};
    const bool is_call = token_is_name(span.first) && token_is(span.first + 1, "(") &&
                         token_closing(span.first + 1) == span.end - 1;
    if (is_call && (g_str_has_prefix(span.first->text, "atomic") || token_is(span.first, "__ldg")))
        return (Target){range.file, token_list_item(span.first + 1, 0), true};
    const bool reads = witness_is(access, "access", "read");
    // A struct that is copied into a new variable is read at that one's name.
    if (reads && token_is_name(span.end - 2) && token_is(span.end, "=") && !token_is(span.end + 1, "="))
        span.end = statement_end(span.end) - 1;
    span = without_operators(span, reads);
    const bool names_memory =
        span_length(span) > 0 && (token_is(span.first, "*") || token_is(span.end - 1, "]") ||
                                  (token_is_name(span.end - 1) && !token_is(span.first, "asm __asm__")));
    return names_memory ? (Target){range.file, span, false} : (Target){0};
}

const char *probe_base(Target target) {
    const Token *first = target.span.first;
    if (!first) return NULL;
    while (token_is(first, "* & (")) first++;
    const Token *end = first;
    while (end < target.span.end && token_is_name(end) && token_is(end + 1, ". -> ::")) end += 2;
    if (end >= target.span.end || !token_is_name(end)) return NULL;
    const bool is_alone = end + 1 == target.span.end;
    return is_alone || token_is(end + 1, "[ + -") ? span_text((Span){first, end + 1}) : NULL;
}

bool probe_is_in_function(const Token *token) {
    for (int depth = 0; *token->text; token--) {
        depth += token_is(token, "}") - token_is(token, "{");
        if (depth >= 0) continue;
        if (!span_find((Span){token_statement_start(token), token}, "namespace extern")) return true;
        depth = 0;
    }
    return false;
}

void probe_before(Program *program, const char *file, const Token *token, const char *text) {
    program_edit(program, (SourceRange){file, token->line, token->column, token->line, token->column},
                 EDIT_OPENING, text);
}

void probe_after(Program *program, const char *file, const Token *token, const char *text) {
    program_edit(program, (SourceRange){file, token->line, token->end_column, token->line, token->end_column},
                 EDIT_CLOSING, text);
}

void probe_wrap(Program *program, Target target, const char *opening) {
    g_autofree char *before =
        g_strconcat(target.is_pointer ? "&" : "", opening, target.is_pointer ? "*(" : "(", NULL);
    probe_before(program, target.file, target.span.first, before);
    probe_after(program, target.file, target.span.end - 1, "))");
}

void probe_tools(Program *program, const char *code, const char *evidence) {
    g_autofree char *report =
        g_strdup_printf("if (seen->is_complete) symptom(\"%s\", seen->a, seen->b, seen->c);", evidence);
    program_slot(program, "tools", common_code);
    program_slot(program, "probes", code);
    program_slot(program, "at_start", "connect_probes();");
    program_slot(program, "after_launch", report);
}

bool probe_allocation(Program *program, SourceRange range, const char *code, const char *evidence) {
    const Span span = probe_span(program, range);
    const Token *call = span_find(span, "new malloc cudaMalloc");
    if (!span.first || !call || call - span.first > 2) return false;
    if (token_is(call, "cudaMalloc")) {
        program_edit(program,
                     (SourceRange){range.file, range.line, range.column, call->line, call->end_column},
                     EDIT_OPENING, "(harness::allocating(), harness::allocated");
        probe_after(program, range.file, span.end - 1, ")");
    } else if (token_is(call, "new") && !token_is(call + 1, "(")) {
        probe_after(program, range.file, call, " (harness::Heap{})");
        g_string_append(program->epilogue, new_operators);
    } else {
        probe_before(program, range.file, span.first, "(harness::allocating(), harness::allocated(");
        probe_after(program, range.file, span.end - 1, "))");
    }
    program_slot(program, "allocation_hooks", code);
    probe_tools(program, allocation_code, evidence);
    return true;
}
