// Lowers the lookups in a map, and the entries put into it, to the calls that analyzer/host/tables.c follows.
#include "analyzer/parse/lower/lowering.h"

static const Lowered KEEP_CALL = {NULL, false};

// A number, or the literal that a string is made from; NULL for any other key.
static IrNode *lower_key(Lowering *lowering, CXCursor key, CXType type) {
    const IrType *lowered = lower_type(lowering, type);
    if (lowered->kind == TYPE_INTEGER || lowered->kind == TYPE_BOOL)
        return ir_is_aggregate(type_of(lowering, key))
                   ? NULL
                   : build_convert(lowering, lower_value(lowering, key), lowered);
    if (!is_class(type, "std::basic_string")) return NULL;
    const bool is_string = type_of(lowering, key)->kind == TYPE_RECORD;
    if (is_string && !same_class(plain_type_of(key), type)) return NULL;
    return is_string ? build_load(lowering, lower_address(lowering, key), &IR_ADDRESS)
                     : lower_value(lowering, key);
}

// Such a string holds the literal's address, until something changes it.
IrNode *lower_literal_string(Lowering *lowering, const Call *call) {
    const bool is_literal = g_str_equal(call->function->name, "std::basic_string::basic_string") &&
                            call->into && call->arguments.count == 2 &&
                            ir_is_aggregate(type_of(lowering, call->arguments.at[1])) &&
                            without_wrappers(lowering, call->arguments.at[0]).kind == CXCursor_StringLiteral;
    return is_literal ? build_store(lowering, call->into, lower_value(lowering, call->arguments.at[0]))
                      : NULL;
}

// Of count 0 unless it is written as a key and a value.
static Cursors parts_of_entry(Lowering *lowering, CXCursor entry) {
    entry = without_wrappers(lowering, entry);
    const bool is_pair =
        entry.kind == CXCursor_InitListExpr || clang_getCursorReferenced(entry).kind == CXCursor_Constructor;
    return is_pair ? operands_of(lowering, entry) : (Cursors){0};
}

static bool lower_entry(Lowering *lowering, Cursors parts, CXType map, GPtrArray *arguments) {
    const CXType type = clang_Type_getTemplateArgumentAsType(map, 1);
    const IrType *lowered = lower_type(lowering, type);
    if (parts.count != 2) return false;
    const CXCursor given = parts.at[1];
    const bool is_plain = ir_is_aggregate(lowered)
                              ? given.kind == CXCursor_InitListExpr || same_class(type, plain_type_of(given))
                              : type_of(lowering, given)->kind != TYPE_RECORD;
    const bool is_callable = is_class(type, "std::function");
    IrNode *key = (is_plain || is_callable) && !needs_destruction(lowering, type)
                      ? lower_key(lowering, parts.at[0], clang_Type_getTemplateArgumentAsType(map, 0))
                      : NULL;
    if (!key) return false;
    IrVariable *value = new_local(lowering, NULL, lowered);
    g_ptr_array_add(arguments, key);
    IrNode *address = build_variable(lowering, value);
    IrNode *fill = is_callable ? lower_listed_callable(lowering, given, address, type)
                               : lower_initializer(lowering, given, address, type);
    if (!fill) return false;
    g_ptr_array_add(arguments, with_temporary(lowering, value, fill));
    return true;
}

static bool lower_entries(Lowering *lowering, CXCursor argument, CXType map, GPtrArray *arguments) {
    const CXCursor list = without_wrappers(lowering, argument);
    if (list.kind != CXCursor_InitListExpr) return false;
    const Cursors entries = operands_of(lowering, list);
    for (unsigned i = 0; i < entries.count; i++)
        if (!lower_entry(lowering, parts_of_entry(lowering, entries.at[i]), map, arguments)) return false;
    return true;
}

// Where the value lies in an entry.
static int64_t value_offset(Lowering *lowering, CXType map) {
    const int64_t alignment = MAX(clang_Type_getAlignOf(clang_Type_getTemplateArgumentAsType(map, 1)), 1);
    return (lower_type(lowering, clang_Type_getTemplateArgumentAsType(map, 0))->size + alignment - 1) /
           alignment * alignment;
}

static IrNode *packed_call(Lowering *lowering, const Call *call, IrNode *map, GPtrArray *arguments) {
    g_ptr_array_insert(arguments, 0, map);
    IrNode *node = build_call(lowering, call->function, (IrNode **)arguments->pdata, arguments->len);
    node->packed = true;
    node->type = &IR_ADDRESS;
    return located(lowering, node, call->cursor);
}

// An iterator holds the address of an entry.
Lowered lower_map_call(Lowering *lowering, const Call *call) {
    const char *name = spelling_of(call->callee);
    if (g_str_equal(name, "operator->") || g_str_equal(name, "operator*"))
        return (Lowered){build_load(lowering, lower_call_object(lowering, call), &IR_ADDRESS),
                         g_str_equal(name, "operator*")};
    if (!call->arguments.count || !call->function->owner) return KEEP_CALL;
    const CXType map = class_of_member(call->callee);
    const IrType *value = lower_type(lowering, clang_Type_getTemplateArgumentAsType(map, 1));
    // Another comparison may take different keys for the same.
    if (!g_str_has_prefix(lower_type(lowering, clang_Type_getTemplateArgumentAsType(map, 2))->name, "std::"))
        return KEEP_CALL;
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    const bool constructs = call->function->is_constructor;
    const bool emplaces = g_str_equal(name, "emplace") || g_str_equal(name, "try_emplace");
    if (call->into &&
        (constructs || emplaces || (g_str_equal(name, "insert") && call->arguments.count == 1))) {
        g_ptr_array_add(arguments, build_integer(lowering, &IR_LONG, value_offset(lowering, map)));
        g_ptr_array_add(arguments, build_integer(lowering, &IR_LONG, value->size));
        const CXCursor first = call->arguments.at[0];
        const bool is_plain =
            constructs ? lower_entries(lowering, first, map, arguments)
                       : lower_entry(lowering, emplaces ? call->arguments : parts_of_entry(lowering, first),
                                     map, arguments);
        if (!is_plain) return KEEP_CALL;
        return (Lowered){packed_call(lowering, call,
                                     constructs ? call->into : lower_call_object(lowering, call), arguments),
                         false};
    }
    const bool finds = g_str_equal(name, "find") && call->into;
    IrNode *key =
        finds || g_str_equal(name, "operator[]") || g_str_equal(name, "at")
            ? lower_key(lowering, call->arguments.at[0], clang_Type_getTemplateArgumentAsType(map, 0))
            : NULL;
    if (!key) return KEEP_CALL;
    g_ptr_array_add(arguments, key);
    IrNode *entry = packed_call(lowering, call, lower_call_object(lowering, call), arguments);
    return finds ? (Lowered){build_store(lowering, call->into, entry), false}
                 : (Lowered){build_offset(lowering, entry, value_offset(lowering, map), value), true};
}
