// The IR as text, for debugging the lowering.
#include "analyzer/ir/ir.h"

#include <inttypes.h>

static const char *const KIND_NAMES[] = {
    "integer", "real",   "string", "variable", "function", "builtin", "field",    "index",  "load",
    "store",   "update", "copy",   "zero",     "unary",    "binary",  "sequence", "call",   "indirect",
    "launch",  "new",    "delete", "assembly", "opaque",   "declare", "release",  "block",  "if",
    "loop",    "switch", "case",   "label",    "goto",     "break",   "continue", "return", "trap",
};
G_STATIC_ASSERT(G_N_ELEMENTS(KIND_NAMES) == IR_TRAP + 1);

const char *ir_operator_text(IrOperator op) {
    static const char *const TEXTS[] = {
        "+",       "-",    "*",     "/",   "%",    "<<",   ">>",   "&",   "|",   "^",
        "min",     "max",  "gcd",   "pow", "<",    "<=",   ">",    ">=",  "==",  "!=",
        "convert", "ceil", "floor", "abs", "sqrt", "log2", "popc", "ffs", "clz",
    };
    G_STATIC_ASSERT(G_N_ELEMENTS(TEXTS) == OP_LEADING_ZEROS + 1);
    return TEXTS[op];
}

const char *ir_loss_text(IrLoss loss) {
    static const char *const TEXTS[] = {
        [LOSS_NONE] = "nothing",
        [LOSS_UNPARSED] = "code that did not parse",
        [LOSS_CONSTRUCT] = "a construct that is not modelled",
        [LOSS_HANDLER] = "a 'catch' handler",
        [LOSS_JUMP] = "a computed jump, or a jump into a nested statement",
        [LOSS_ADDRESS] = "an access whose address is not worked out",
        [LOSS_IMPLICIT_CALL] = "an implicit call of a constructor, a destructor or an iterator",
    };
    return TEXTS[loss];
}

static void dump_detail(const IrNode *node, GString *out) {
    switch (node->kind) {
    case IR_INTEGER:
    case IR_BUILTIN:
    case IR_INDEX: g_string_append_printf(out, " %" PRId64, node->number); break;
    case IR_REAL: g_string_append_printf(out, " %g", node->real); break;
    case IR_VARIABLE:
    case IR_DECLARE:
        if (node->variable->name)
            g_string_append_printf(out, " %s", node->variable->name);
        else
            g_string_append_printf(out, " $%u", node->variable->slot);
        break;
    case IR_FUNCTION:
    case IR_CALL: g_string_append_printf(out, " %s", node->function->name); break;
    case IR_FIELD:
        g_string_append_printf(out, " %s +%" PRId64, node->field->name, node->field->offset);
        break;
    case IR_UPDATE:
    case IR_UNARY:
    case IR_BINARY: g_string_append_printf(out, " %s", ir_operator_text(node->op)); break;
    default: break;
    }
}

static void dump_at(const IrNode *node, int depth, GString *out) {
    g_string_append_printf(out, "%*s%s", 2 * depth, "", KIND_NAMES[node->kind]);
    dump_detail(node, out);
    if (node->type->kind != TYPE_VOID) g_string_append_printf(out, " : %s", node->type->name);
    if (node->loss) g_string_append_printf(out, " (lost: %s)", ir_loss_text(node->loss));
    g_string_append_c(out, '\n');
    for (uint32_t i = 0; i < node->count; i++) dump_at(node->children[i], depth + 1, out);
}

void ir_dump(const IrNode *node, GString *out) {
    dump_at(node, 0, out);
}
