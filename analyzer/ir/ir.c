// Building and owning the IR.
#include "analyzer/ir/ir.h"

const IrType IR_VOID = {.kind = TYPE_VOID, .name = "void"};
const IrType IR_BOOL = {.kind = TYPE_BOOL, .name = "bool", .size = 1};
const IrType IR_INT = {.kind = TYPE_INTEGER, .name = "int", .size = 4, .is_signed = true};
const IrType IR_UNSIGNED = {.kind = TYPE_INTEGER, .name = "unsigned int", .size = 4};
const IrType IR_LONG = {.kind = TYPE_INTEGER, .name = "long", .size = 8, .is_signed = true};
const IrType IR_SIZE = {.kind = TYPE_INTEGER, .name = "unsigned long", .size = 8};
const IrType IR_ADDRESS = {.kind = TYPE_POINTER, .name = "void *", .size = 8, .element = &IR_VOID};

static void release_function(void *data) {
    IrFunction *function = data;
    g_ptr_array_unref(function->callees);
    g_array_unref(function->host_uses);
    g_array_unref(function->folded);
}

IrProgram *ir_program_new(const char *file, const IrFrontEnd *front_end, void *state) {
    IrProgram *program = g_new(IrProgram, 1);
    *program = (IrProgram){
        .arena = arena_new(),
        .file = g_intern_string(file),
        .functions = g_ptr_array_new_with_free_func(release_function),
        .roots = g_ptr_array_new(),
        .kernels = g_ptr_array_new(),
        .globals = g_ptr_array_new(),
        .skipped_templates = g_ptr_array_new(),
        .omissions = g_array_new(false, false, sizeof(IrOmission)),
        .inactive = g_array_new(false, false, sizeof(SourceRange)),
        .front_end = front_end,
        .front_end_state = state,
    };
    return program;
}

void ir_program_free(IrProgram *program) {
    program->front_end->release(program);
    g_ptr_array_unref(program->functions);
    g_ptr_array_unref(program->roots);
    g_ptr_array_unref(program->kernels);
    g_ptr_array_unref(program->globals);
    g_ptr_array_unref(program->skipped_templates);
    g_array_unref(program->omissions);
    g_array_unref(program->inactive);
    arena_free(program->arena);
    g_free(program);
}

IrFunction *ir_function_new(IrProgram *program, const char *name) {
    IrFunction *function = ARENA_NEW(program->arena, IrFunction);
    function->name = arena_text(program->arena, name);
    function->unit = program->file;
    function->result = &IR_VOID;
    function->pattern = function;
    function->callees = g_ptr_array_new();
    function->host_uses = g_array_new(false, false, sizeof(IrHostUse));
    function->folded = g_array_new(false, false, sizeof(SourceRange));
    g_ptr_array_add(program->functions, function);
    return function;
}

static void mark_exposed(const IrNode *node) {
    const bool names_first = node->kind == IR_LOAD || node->kind == IR_STORE || node->kind == IR_UPDATE;
    for (uint32_t i = 0; i < node->count; i++) {
        const IrNode *child = node->children[i];
        if (child->kind == IR_VARIABLE && !(names_first && i == 0 && !ir_is_aggregate(child->variable->type)))
            child->variable->is_exposed = true;
        mark_exposed(child);
    }
}

// A loss in code that nobody wrote lies where the code around it does.
static void place_losses(IrNode *node, const SourceRange *around) {
    if (node->range.file) around = &node->range;
    if (node->loss) node->range = *around;
    for (uint32_t i = 0; i < node->count; i++) place_losses(node->children[i], around);
}

const IrNode *ir_body(IrProgram *program, IrFunction *function) {
    if (!function->is_lowered) {
        function->is_lowered = true;
        program->front_end->lower(program, function);
        if (!function->body) return NULL;
        mark_exposed(function->body);
        place_losses(function->body, &function->range);
    }
    return function->body;
}

char *ir_text(IrProgram *program, SourceRange range) {
    char *text = range.file ? program->front_end->text(program, range) : NULL;
    if (!text) return NULL;
    char *end = text;
    for (const char *at = text; *at; at++) {
        if (!g_ascii_isspace(*at))
            *end++ = *at;
        else if (end > text && end[-1] != ' ')
            *end++ = ' ';
    }
    *end = '\0';
    return text;
}

static unsigned own_traits(const IrNode *node) {
    switch (node->kind) {
    case IR_BREAK: return TRAIT_BREAKS;
    case IR_CONTINUE: return TRAIT_CONTINUES;
    case IR_RETURN:
    case IR_GOTO: return TRAIT_RETURNS;
    case IR_TRAP: return TRAIT_TRAPS;
    case IR_LAUNCH: return TRAIT_CUDA;
    case IR_INDIRECT: return TRAIT_CALLS | TRAIT_WRITES;
    case IR_ASSEMBLY: return TRAIT_WRITES;
    case IR_STORE:
    case IR_UPDATE:
    case IR_COPY: return ir_is_local(node->children[0]) ? 0 : TRAIT_WRITES;
    default: return 0;
    }
}

static unsigned exits_of(const IrNode *node) {
    if (node->kind >= IR_GOTO) return own_traits(node);
    if (node->kind == IR_IF)
        return node->children[1]->exits && node->children[2]->exits
                   ? node->children[1]->exits | node->children[2]->exits
                   : 0;
    unsigned exits = 0;
    for (uint32_t i = 0; (node->kind == IR_BLOCK || node->kind == IR_SEQUENCE) && i < node->count; i++) {
        const IrNode *child = node->children[i];
        if (child->kind == IR_LABEL)
            exits = 0;
        else if (!exits)
            exits = child->exits;
    }
    return exits;
}

IrNode *ir_node_new(IrProgram *program, IrKind kind, const IrType *type, IrNode *const *children,
                    uint32_t count) {
    IrNode *node = ARENA_NEW(program->arena, IrNode);
    node->kind = kind;
    node->type = type;
    node->count = count;
    node->children = arena_copy(program->arena, children, count * sizeof(IrNode *));
    node->traits = own_traits(node);
    node->assigns = ir_assigns_local(node);
    for (uint32_t i = 0; i < count; i++) {
        node->traits |= children[i]->traits;
        node->assigns |= children[i]->assigns;
    }
    node->exits = exits_of(node);
    if (kind == IR_LOOP) node->traits &= ~(TRAIT_BREAKS | TRAIT_CONTINUES);
    if (kind == IR_SWITCH) node->traits &= ~TRAIT_BREAKS;
    return node;
}
