// Lowers `asm` statements.
#include "analyzer/cuda/ptx.h"
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

// libclang gives the text in LLVM's spelling, with `$0` for `%0` and `$(` for a brace.
static const char *template_of(Arena *arena, CXCursor statement) {
    static const char ESCAPED[] = "()|$";
    static const char PLAIN[] = "{}|$";
    g_autofree char *text = text_of(clang_Cursor_getGCCAssemblyTemplate(statement));
    char *end = text;
    for (const char *at = text; *at; at++) {
        const char *escape = at[0] == '$' && at[1] ? strchr(ESCAPED, at[1]) : NULL;
        if (escape)
            *end++ = PLAIN[escape - ESCAPED];
        else
            *end++ = (char)(at[0] == '$' && g_ascii_isdigit(at[1]) ? '%' : *at);
        at += escape != NULL;
    }
    *end = '\0';
    return arena_text(arena, text);
}

// That text stops short at a name with one percent sign, such as `%laneid`, which nvcc takes. NULL if the
// rest is lost.
static const char *whole_template_of(Lowering *lowering, CXCursor statement) {
    Arena *arena = lowering->program->arena;
    const char *text = template_of(arena, statement);
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    if (g_str_has_suffix(trimmed, ";") || g_str_has_suffix(trimmed, "}")) return text;
    g_autofree char *written = written_assembly(lowering, statement);
    if (!written) return NULL;
    g_autoptr(GString) whole = g_string_new(written);
    g_string_replace(whole, "%%", "%", 0);
    return arena_text(arena, whole->str);
}

// A lone `trap` or `exit` is the jump that C++ has for it. A helper's `exit` also ends its callers.
static IrNode *with_jump(Lowering *lowering, IrNode *node, CXCursor statement) {
    const PtxInstruction *only = node->assembly->instructions;
    if (node->assembly->instruction_count != 1 || only->predicate || node->count || node->loss ||
        (only->effect != PTX_EXIT && only->effect != PTX_TRAP))
        return node;
    const bool traps = only->effect == PTX_TRAP;
    IrNode *jump = located(lowering, build_leaf(lowering, traps ? IR_TRAP : IR_RETURN, &IR_VOID), statement);
    if (traps || lowering->body.function->is_kernel) return jump;
    return located(lowering, NODE(lowering, IR_SEQUENCE, &IR_VOID, node, jump), statement);
}

IrNode *lower_assembly(Lowering *lowering, CXCursor statement) {
    Arena *arena = lowering->program->arena;
    IrAssembly *assembly = ARENA_NEW(arena, IrAssembly);
    const char *whole = whole_template_of(lowering, statement);
    assembly->text = whole ? whole : template_of(arena, statement);
    assembly->input_count = clang_Cursor_getGCCAssemblyNumInputs(statement);
    assembly->output_count = clang_Cursor_getGCCAssemblyNumOutputs(statement);
    assembly->output_types = ARENA_ARRAY(arena, const IrType *, assembly->output_count);
    ptx_parse(arena, assembly);
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    for (unsigned i = 0; i < assembly->input_count + assembly->output_count; i++) {
        CXString constraint;
        CXCursor operand;
        if (i < assembly->input_count) {
            clang_Cursor_getGCCAssemblyInput(statement, i, &constraint, &operand);
            g_ptr_array_add(operands, lower_value(lowering, operand));
        } else {
            clang_Cursor_getGCCAssemblyOutput(statement, i - assembly->input_count, &constraint, &operand);
            assembly->output_types[i - assembly->input_count] = type_of(lowering, operand);
            g_ptr_array_add(operands, lower_address(lowering, operand));
        }
        clang_disposeString(constraint);
    }
    IrNode *node = build_list(lowering, IR_ASSEMBLY, &IR_VOID, operands);
    node->assembly = assembly;
    for (uint32_t i = 0; i < assembly->instruction_count; i++) {
        if (ptx_may_be_barrier(&assembly->instructions[i])) node->traits |= TRAIT_BARRIER;
        if (assembly->instructions[i].effect == PTX_EXIT) node->traits |= TRAIT_RETURNS;
    }
    if (!whole) node->loss = LOSS_CONSTRUCT;
    if (clang_Cursor_isGCCAssemblyHasGoto(statement)) node->loss = LOSS_JUMP;
    return with_jump(lowering, located(lowering, node, statement), statement);
}
