// The result of a call that is not followed.
#include "analyzer/host/path.h"

// What `fread` returns starts at the count that was asked for. A search for values that pass the caller's
// check of it would have to go through all the sizes in that count.
static void expect_whole_count(const Path *path, const IrNode *node, const Value *operands, Scalar result) {
    static const char *const COUNTERS[] = {"fread", "fwrite", "std::fread", "std::fwrite", NULL};
    if (node->kind != IR_CALL || node->count != 4 || !result.term ||
        !g_strv_contains(COUNTERS, node->function->name))
        return;
    const Scalar count = symbols_value(path->symbols, operands[2].one);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    symbols_in(path->symbols, result, found);
    if (count.certainty == TRIED) ((Symbol *)found->pdata[0])->value = count.number;
}

static bool is_never_negative(const IrFunction *function) {
    static const char *const GENERATORS[] = {"rand",    "std::rand", "rand_r", "random",
                                             "lrand48", "nrand48",   NULL};
    return function->is_library && g_strv_contains(GENERATORS, function->name);
}

// Asked the same thing twice, a function that changes nothing is taken to answer the same.
Scalar path_answer(Path *path, const IrNode *node, const Value *operands) {
    if (node->type->kind == TYPE_VOID) return size_unknown();
    const bool is_repeatable = node->kind == IR_CALL && node->function->is_query && node->count;
    uint64_t question = is_repeatable ? (uintptr_t)node->function : 0;
    unsigned marks = 0;
    bool is_computed = node->loss == LOSS_UNPARSED;
    for (uint32_t i = 0; i < node->count; i++) {
        const Region *region = path_region(path, operands[i].one);
        question = hash_mix(hash_mix(question, operands[i].one.fingerprint),
                            region ? region->id + (region->changed_at << 20) : 0);
        marks |= operands[i].one.marks & MARK_DATA;
        is_computed |= node->kind == IR_CALL && !node->function->is_standard && operands[i].one.term &&
                       node->children[i]->type->kind == TYPE_INTEGER && !node->children[i]->type->is_enum;
    }
    const Scalar *known =
        is_repeatable ? g_hash_table_lookup(path->answers, GSIZE_TO_POINTER(question)) : NULL;
    if (known) return *known;
    const bool is_random = node->kind == IR_CALL && g_str_has_suffix(node->function->name, "rand");
    if (is_random || (node->kind == IR_CALL && g_str_has_prefix(node->function->name, "std::type_info::")))
        marks |= MARK_DATA;
    const Scalar result = path_invent(path, node, NULL, node->type, marks);
    if (node->kind == IR_CALL && is_never_negative(node->function) && result.term)
        symbols_leaf(path->symbols, result)->is_natural = true;
    // It may follow from the sizes that it is given, in a way that is out of sight.
    if (is_computed && result.term) symbols_mark_lost(path->symbols, result);
    expect_whole_count(path, node, operands, result);
    if (is_repeatable)
        g_hash_table_insert(path->answers, GSIZE_TO_POINTER(question), g_memdup2(&result, sizeof result));
    return result;
}
