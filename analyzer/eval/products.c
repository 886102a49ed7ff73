// Notes the arithmetic on run-time sizes that fits its type for the values tried, and may not for larger
// ones.
#include "analyzer/eval/machine.h"

#include "analyzer/ir/query.h"

#include <stdlib.h>

enum { MAX_KERNEL_PRODUCTS = 12 };

static bool is_constant(const IrNode *node) {
    return ir_without_conversions(node)->kind == IR_INTEGER;
}

// Whether the writer chose 64 bits, as in `(size_t)rows` or `1LL * rows`. With `sizeof` they come unasked.
static bool is_wide_by_choice(const IrNode *node) {
    if (node->type->size != IR_LONG.size) return false;
    if (node->kind == IR_INTEGER) return node->type->is_signed;
    if (node->kind == IR_UNARY && node->is_implicit) return is_wide_by_choice(node->children[0]);
    return node->kind != IR_BINARY || is_wide_by_choice(node->children[0]) ||
           is_wide_by_choice(node->children[1]);
}

static bool is_host_product(const IrNode *node) {
    if (node->op == OP_CONVERT)
        return node->is_implicit && node->type->size == IR_INT.size &&
               node->children[0]->type->kind == TYPE_INTEGER && node->children[0]->type->size == IR_LONG.size;
    if (node->type->size == IR_INT.size) return node->op == OP_MULTIPLY || node->op == OP_SHIFT_LEFT;
    return node->op == OP_MULTIPLY && !is_constant(node->children[0]) && !is_constant(node->children[1]) &&
           is_wide_by_choice(node);
}

static Product *product_at(const Machine *machine, const IrNode *node) {
    for (guint i = machine->products->len; i-- > 0;)
        if (g_array_index(machine->products, Product, i).place.node == node)
            return &g_array_index(machine->products, Product, i);
    return NULL;
}

static void note_in_kernel(Machine *machine, const IrNode *node, const Scalar *of_block,
                           const Scalar *of_size) {
    if (!(of_block->marks & MARK_BLOCK) || of_size->marks & MARK_BLOCK || !of_size->sizes ||
        of_block->certainty == UNKNOWN || of_size->certainty == UNKNOWN || of_block->number < 1 ||
        of_size->number < 1)
        return;
    if (machine->products->len < MAX_KERNEL_PRODUCTS && !product_at(machine, node))
        g_array_append_vals(
            machine->products,
            &(Product){machine_place(machine, node), machine->frame->function, *of_block, *of_size, 0, false},
            1);
}

void machine_note_product(Machine *machine, const IrNode *node, const Value *result, const Value *left,
                          const Value *right) {
    if (!machine->count || node->type->kind != TYPE_INTEGER) return;
    const uint32_t lane = machine->ids[machine->count - 1];
    if (!machine_is_host(machine)) {
        if (node->op != OP_MULTIPLY || node->type->size != IR_INT.size) return;
        note_in_kernel(machine, node, value_at(left, lane), value_at(right, lane));
        note_in_kernel(machine, node, value_at(right, lane), value_at(left, lane));
    } else if (result->one.term && is_host_product(node)) {
        g_array_append_vals(machine->products,
                            &(Product){machine_place(machine, node), machine->frame->function, left->one,
                                       right->one, result->one.term, false},
                            1);
    }
}

void machine_note_widening(const Machine *machine, const IrNode *stored, const Value *value) {
    if (stored->kind != IR_UNARY || stored->op != OP_CONVERT || stored->type->kind != TYPE_INTEGER ||
        stored->type->size != IR_LONG.size)
        return;
    const IrNode *node = stored->children[0];
    // `n * 2` is about one dimension, where `1 << n` is not.
    if (node->kind != IR_BINARY || node->type->size != IR_INT.size || is_constant(node->children[1]) ||
        (node->op != OP_SHIFT_LEFT && is_constant(node->children[0])))
        return;
    Product *product = NULL;
    if (!machine_is_host(machine))
        product = product_at(machine, node);
    else if (value->one.term)
        product = machine_product_of(machine, value->one.term);
    if (product) product->is_widened = true;
}

static int compare_terms(const void *term, const void *product) {
    const uint32_t other = ((const Product *)product)->term;
    return (*(const uint32_t *)term > other) - (*(const uint32_t *)term < other);
}

Product *machine_product_of(const Machine *machine, uint32_t term) {
    const GArray *products = machine->products;
    return products->len ? bsearch(&term, products->data, products->len, sizeof(Product), compare_terms)
                         : NULL;
}
