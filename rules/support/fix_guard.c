// Lets the threads beyond the data return, in a kernel where each thread works alone on the element that its
// place in the grid gives it. The bound is a parameter that every launch keeps in step with the buffer.
#include "analyzer/ir/query.h"
#include "rules/support/builds.h"
#include "rules/support/fixes.h"
#include "rules/support/statements.h"

typedef struct {
    const IrVariable *variable; // Set once, to `blockIdx * blockDim + threadIdx` along an axis.
    int bound;                  // The position of the parameter that it must stay below.
} Coordinate;

typedef struct {
    Report *report;
    const WrittenFunction *kernel;
    const Hazard *overrun;
    int buffer; // The position of the parameter.
    int64_t element_bytes;
    Coordinate row, column; // An index of one dimension has no row.
} Tail;

static void note_cooperation(const IrNode *node, void *cooperates) {
    const IrFunction *callee = node->kind == IR_CALL ? node->function : NULL;
    const CallEffect effect = callee && callee->model ? callee->model->effect : CALL_PRIVATE;
    *(bool *)cooperates |= node->loss || node->traits & TRAIT_BARRIER || node->kind == IR_ASSEMBLY ||
                           node->kind == IR_INDIRECT || node->kind == IR_LAUNCH || node->kind == IR_GOTO ||
                           (node->kind == IR_VARIABLE && node->variable->storage >= STORAGE_SHARED) ||
                           effect == CALL_BARRIER || effect == CALL_WARP || effect == CALL_GROUP ||
                           (callee && !callee->model && !callee->body &&
                            (!callee->is_library || callee->owner || g_strrstr(callee->name, "::") ||
                             g_str_has_suffix(callee->name, "_sync")));
}

// A thread that returns early would be missed at a barrier or a warp's call, or leave shared memory unset.
static bool threads_work_alone(const Tail *tail) {
    g_autoptr(GPtrArray) reached = ir_reachable(tail->report->facts->program, tail->overrun->launch->kernel);
    bool cooperates = false;
    for (guint i = 0; i < reached->len && !cooperates; i++) {
        const IrFunction *function = reached->pdata[i];
        if (!function->body) continue;
        ir_walk(function->body, note_cooperation, &cooperates);
        cooperates |= !function->is_library &&
                      !is_same_in_every_build(written_function(tail->report->written, function));
    }
    return !cooperates;
}

static const IrVariable *loaded_local(const IrNode *node) {
    node = ir_without_conversions(node);
    return node->kind == IR_LOAD && ir_is_local(node->children[0]) ? node->children[0]->variable : NULL;
}

static bool is_operation(const IrNode *node, IrOperator op) {
    return node->kind == IR_BINARY && node->op == op;
}

// Takes `a * b + c` apart, in whichever order the sum is written.
static bool split(const IrNode *sum, const IrNode *factors[2], const IrNode **rest) {
    sum = ir_without_conversions(sum);
    for (int side = 0; side < 2 && is_operation(sum, OP_ADD); side++) {
        const IrNode *product = ir_without_conversions(sum->children[side]);
        if (!is_operation(product, OP_MULTIPLY)) continue;
        factors[0] = ir_without_conversions(product->children[0]);
        factors[1] = ir_without_conversions(product->children[1]);
        *rest = ir_without_conversions(sum->children[!side]);
        return true;
    }
    return false;
}

static bool is_builtin(const IrNode *node, IrBuiltin builtin, int64_t axis) {
    return node->kind == IR_BUILTIN && node->number == 3 * (int64_t)builtin + axis;
}

static bool is_coordinate(const Tail *tail, const IrVariable *variable) {
    const IrNode *value = variable && variable->name ? written_only_setter(tail->kernel, variable) : NULL;
    const IrNode *factors[2], *thread = NULL;
    if (!value || !split(value, factors, &thread) || thread->kind != IR_BUILTIN) return false;
    const int64_t axis = thread->number;
    const IrNode *size = factors[is_builtin(factors[0], BUILTIN_BLOCK_INDEX, axis)];
    return axis < 3 && is_builtin(factors[size == factors[0]], BUILTIN_BLOCK_INDEX, axis) &&
           (is_builtin(size, BUILTIN_BLOCK_SIZE, axis) ||
            (size->kind == IR_INTEGER && size->number == tail->overrun->launch->block[axis].number));
}

typedef struct {
    const IrVariable *variable;
    unsigned mentions, loads;
} Uses;

static void count_use(const IrNode *node, void *context) {
    Uses *uses = context;
    uses->mentions += node->kind == IR_VARIABLE && node->variable == uses->variable;
    uses->loads += node->kind == IR_LOAD && loaded_local(node) == uses->variable;
}

static Uses uses_of(const Tail *tail, const IrVariable *variable) {
    Uses uses = {variable, 0, 0};
    ir_walk(tail->kernel->function->body, count_use, &uses);
    return uses;
}

// The position of a parameter that the kernel never changes, or -1.
static int position_of(const Tail *tail, const IrVariable *variable) {
    const IrFunction *kernel = tail->kernel->function;
    for (uint32_t i = 0; variable && i < kernel->parameter_count; i++) {
        if (kernel->parameters[i] != variable) continue;
        const Uses uses = uses_of(tail, variable);
        return uses.mentions == uses.loads && variable->name && *variable->name ? (int)i : -1;
    }
    return -1;
}

static int64_t value_at_launch(const LaunchFact *launch, int position) {
    const bool is_known =
        (uint32_t)position < launch->argument_count && launch->arguments[position].value.certainty != UNKNOWN;
    return is_known ? launch->arguments[position].value.number : -1;
}

// Whether the bounds count just the buffer's elements; or if its size is out of sight, just fill the grid.
static bool counts_elements(const Tail *tail, const LaunchFact *launch, const Buffer *buffer) {
    const int64_t columns = value_at_launch(launch, tail->column.bound);
    const int64_t count =
        saturating_product(columns, tail->row.variable ? value_at_launch(launch, tail->row.bound) : 1);
    if (columns < 0 || count < 0 || value_at_launch(launch, tail->buffer) > 0) return false;
    if (buffer->size.certainty != UNKNOWN)
        return buffer->size.number == saturating_product(count, tail->element_bytes);
    const int64_t block = amounts_product(launch->block),
                  threads = saturating_product(amounts_product(launch->grid), block);
    return !tail->row.variable && launch->grid[0].certainty != UNKNOWN && count <= threads &&
           count > threads - block;
}

static bool holds_for_every_launch(const Tail *tail) {
    const GPtrArray *launches = tail->report->facts->kernels.launches;
    for (guint i = 0; i < launches->len; i++) {
        const LaunchFact *launch = launches->pdata[i];
        if (launch->kernel->pattern != tail->kernel->function->pattern) continue;
        Tail other = *tail;
        if ((uint32_t)tail->buffer >= launch->argument_count) return false;
        other.element_bytes = launch->arguments[tail->buffer].parameter->type->element->size;
        if (!counts_elements(&other, launch, &launch->arguments[tail->buffer].buffer)) return false;
    }
    return counts_elements(tail, tail->overrun->launch, &tail->overrun->buffer);
}

// A parameter that the kernel has another use for may be equal to the count by chance.
static bool find_unused_bound(Tail *tail, Coordinate *coordinate) {
    const IrFunction *kernel = tail->kernel->function;
    int found = -1;
    for (uint32_t i = 0; i < kernel->parameter_count; i++) {
        const IrVariable *parameter = kernel->parameters[i];
        coordinate->bound = position_of(tail, parameter);
        if (coordinate->bound < 0 || parameter->type->kind != TYPE_INTEGER || parameter->type->is_enum ||
            span_find(tail->kernel->body, parameter->name) || !holds_for_every_launch(tail))
            continue;
        if (found >= 0) return false;
        found = (int)i;
    }
    coordinate->bound = found;
    return found >= 0;
}

// The index is a coordinate, or `row * width + column`, written out or kept in a local.
static bool read_index(Tail *tail, const IrNode *index) {
    const IrVariable *local = loaded_local(index);
    if (is_coordinate(tail, local)) {
        tail->column.variable = local;
        return true;
    }
    if (local) index = local->name ? written_only_setter(tail->kernel, local) : NULL;
    const IrNode *factors[2], *column = NULL;
    if (!index || !split(index, factors, &column)) return false;
    const bool row_is_second = is_coordinate(tail, loaded_local(factors[1]));
    tail->row.variable = loaded_local(factors[row_is_second]);
    tail->column =
        (Coordinate){loaded_local(column), position_of(tail, loaded_local(factors[!row_is_second]))};
    return is_coordinate(tail, tail->row.variable) && is_coordinate(tail, tail->column.variable) &&
           tail->row.variable != tail->column.variable && tail->column.bound >= 0;
}

static bool read_access(Tail *tail) {
    const IrNode *access = tail->overrun->first.place.node;
    if (tail->overrun->first.place.callers[0] || !access || access->kind < IR_LOAD ||
        access->kind > IR_UPDATE)
        return false;
    const IrNode *address = ir_without_conversions(access->children[0]);
    while (address->kind == IR_FIELD) address = ir_without_conversions(address->children[0]);
    if (address->kind != IR_INDEX) return false;
    tail->element_bytes = address->number;
    const IrVariable *pointer = loaded_local(address->children[0]);
    tail->buffer = position_of(tail, pointer);
    return tail->buffer >= 0 && pointer->type->kind == TYPE_POINTER && !pointer->object &&
           pointer->type->element->size == address->number && read_index(tail, address->children[1]);
}

static Span whole_body(const Tail *tail) {
    return (Span){tail->kernel->body.first, tail->kernel->body.end + 1};
}

static const Token *token_at(const Tail *tail, SourceRange range) {
    const Token *token = range.file == tail->kernel->function->range.file
                             ? written_span(tail->report->written, range).first
                             : NULL;
    return token && token > tail->kernel->body.first && token < tail->kernel->body.end ? token : NULL;
}

// The statement of the kernel's own block that declares it, with its value.
static Span declaration_of(const Tail *tail, const IrVariable *variable) {
    const Token *name = variable ? token_at(tail, variable->range) : NULL;
    const Span statement =
        name && token_is(name + 1, "=") ? statement_inside(whole_body(tail), name) : (Span){0};
    return statement.first && !token_is(statement.first, "{ if for while do #pragma") ? statement : (Span){0};
}

// A kernel that compares a coordinate, or branches before the access, has its own idea of who takes part.
static void add_guard(Tail *tail, Finding *finding, const Token *access) {
    Span last = declaration_of(tail, tail->column.variable);
    const Span row = tail->row.variable ? declaration_of(tail, tail->row.variable) : last;
    if (!last.first || !row.first) return;
    if (row.first > last.first) last = row;
    const Span statement = statement_inside(whole_body(tail), access);
    if (access < last.end ||
        span_find((Span){tail->kernel->body.first, access}, "if for while do ? && || return") ||
        !statement.first || !find_unused_bound(tail, tail->row.variable ? &tail->row : &tail->column))
        return;
    Report *report = tail->report;
    IrVariable *const *parameters = tail->kernel->function->parameters;
    const char *test =
        say(report, "%s >= %s", tail->column.variable->name, parameters[tail->column.bound]->name);
    if (tail->row.variable)
        test =
            say(report, "%s >= %s || %s", tail->row.variable->name, parameters[tail->row.bound]->name, test);
    statement_add_after(report->written, finding, tail->kernel->function->range.file, last,
                        say(report, "if (%s) return;", test));
}

// One element more may be meant, and the allocation be what is wrong; but not for every buffer, or for one
// that is read.
static bool nothing_has_room_for_more(const Tail *tail) {
    const LaunchFact *launch = tail->overrun->launch;
    unsigned buffers = 0;
    for (uint32_t i = 0; i < launch->argument_count; i++) {
        const IrType *type = launch->arguments[i].parameter->type;
        Tail other = *tail;
        if (type->kind != TYPE_POINTER) continue;
        other.buffer = (int)i;
        other.element_bytes = type->element->size;
        if (!counts_elements(&other, launch, &launch->arguments[i].buffer)) return false;
        buffers++;
    }
    return buffers > 1 || tail->overrun->first.kind == ACCESS_READ;
}

// `if (i <= n)` around the access, or `if (i > n) return;` before it, as the kernel's only branch up to
// there.
static void tighten_guard(Tail *tail, Finding *finding, const Token *guard, const Token *access) {
    const IrFunction *kernel = tail->kernel->function;
    const Token *sign = guard + 3, *close = token_closing(guard + 1), *end = statement_end(guard);
    const bool encloses = token_is(sign, "<") && token_is(sign + 1, "=") && close == sign + 3 && access < end;
    const bool leaves = token_is(sign, ">") && close == sign + 2 && access >= end &&
                        token_is(close + 1 + token_is(close + 1, "{"), "return");
    if ((!encloses && !leaves) || tail->row.variable || !token_is(guard + 2, tail->column.variable->name) ||
        span_find((Span){leaves ? end : close, access}, "if else for while do ? && || return") ||
        span_find((Span){guard, end}, "else"))
        return;
    tail->column.bound = -1;
    for (uint32_t i = 0; i < kernel->parameter_count; i++)
        if (kernel->parameters[i]->name && token_is(close - 1, kernel->parameters[i]->name))
            tail->column.bound = position_of(tail, kernel->parameters[i]);
    if (tail->column.bound < 0 || !holds_for_every_launch(tail) || !nothing_has_room_for_more(tail)) return;
    const Token *last = close - 2;
    finding_fix(finding,
                (SourceRange){kernel->range.file, sign->line, sign->column, last->line, last->end_column},
                encloses ? "<" : ">=");
}

void fix_overrun(Report *report, Finding *finding, const Hazard *overrun) {
    Tail tail = {.report = report, .overrun = overrun};
    if (overrun->first.offset.number < 0 || space_is_private(overrun->buffer.space)) return;
    tail.kernel = written_function(report->written, overrun->launch->kernel);
    if (!tail.kernel || span_length(tail.kernel->body) > LONGEST_FIXED_TOKENS || !read_access(&tail)) return;
    const Token *access = token_at(&tail, overrun->first.place.node->range);
    if (!access || !threads_work_alone(&tail)) return;
    const Token *branch = span_find((Span){tail.kernel->body.first, access}, "if for while do ? && ||");
    if (branch && token_is(branch, "if") && token_is(branch + 1, "("))
        tighten_guard(&tail, finding, branch, access);
    else
        add_guard(&tail, finding, access);
}
