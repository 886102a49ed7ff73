// Bounds every index into the kernel's dynamic shared array, and takes the bound that covers them all. Any
// use of the array that isn't understood ends the attempt.
#include "rules/support/shared_size.h"

#include "analyzer/ir/query.h"
#include "rules/support/bounds.h"
#include "rules/support/builds.h"

typedef struct {
    LaunchSite *site;
    GHashTable *pointers; // From a local that points into the array to the Bounds of its offset in elements.
    GArray *indices;      // Of Bounds, one for each access.
    const char *element;  // Interned: the one type that they all count in.
    int64_t element_bytes;
    bool is_lost;
} Extent;

static bool is_shared_array(const IrNode *node) {
    return node->kind == IR_VARIABLE && node->variable->storage == STORAGE_DYNAMIC_SHARED;
}

static bool is_conversion(const IrNode *node) {
    return node != ir_without_conversions(node);
}

// The array, or the pointer into it, that an address starts from; NULL for other memory.
static const IrVariable *base_of(const Extent *extent, const IrNode *node) {
    while (is_conversion(node) || node->kind == IR_INDEX || node->kind == IR_FIELD) node = node->children[0];
    if (is_shared_array(node)) return node->variable;
    const bool reads_pointer = node->kind == IR_LOAD && node->children[0]->kind == IR_VARIABLE &&
                               g_hash_table_contains(extent->pointers, node->children[0]->variable);
    return reads_pointer ? node->children[0]->variable : NULL;
}

static void count_in_elements_of(Extent *extent, const IrVariable *base) {
    const char *element = launch_site_element_type(extent->site, base);
    if (!element || !base->type->element || (extent->element && extent->element != element)) {
        extent->is_lost = true;
        return;
    }
    extent->element = element;
    extent->element_bytes = base->type->element->size;
}

static void visit(Extent *extent, Knowledge *knowledge, const IrNode *node);

static Bounds offset_of(Extent *extent, Knowledge *knowledge, const IrNode *address) {
    address = ir_without_conversions(address);
    if (is_shared_array(address)) return bounds_exact(formula_number(0));
    if (address->kind == IR_LOAD)
        return *(const Bounds *)g_hash_table_lookup(extent->pointers, address->children[0]->variable);
    extent->is_lost |= address->kind != IR_INDEX || address->number != extent->element_bytes;
    if (extent->is_lost) return (Bounds){0};
    const Bounds start = offset_of(extent, knowledge, address->children[0]);
    visit(extent, knowledge, address->children[1]);
    const Bounds index = bounds_of(knowledge, address->children[1]);
    return bounds_sum(&extent->site->names, &start, &index);
}

// A cast to another type of the same size in this build would change nothing in the IR.
static bool has_pointer_cast(const Extent *extent, const IrNode *node) {
    const Span span = written_span(extent->site->written, node->range);
    for (const Token *at = span.first; at != span.end; at++)
        if (token_is(at, "* &") && token_is(at + 1, ") >")) return true;
    return false;
}

// An operand that is the address of `bytes` to read or write.
static void visit_address(Extent *extent, Knowledge *knowledge, const IrNode *address, int64_t bytes) {
    const IrVariable *base = base_of(extent, address);
    if (!base) {
        visit(extent, knowledge, address);
        return;
    }
    count_in_elements_of(extent, base);
    extent->is_lost |= bytes > extent->element_bytes || has_pointer_cast(extent, address);
    while (address->kind == IR_FIELD) address = address->children[0];
    const Bounds index = offset_of(extent, knowledge, address);
    g_array_append_val(extent->indices, index);
}

static void declare_pointer(Extent *extent, Knowledge *knowledge, const IrVariable *pointer,
                            const IrNode *value) {
    const Token *name = written_token(extent->site->written, pointer->range, pointer->name);
    extent->is_lost |=
        !name || !token_is(name + 1, "=") || !written_only_setter(extent->site->kernel, pointer);
    if (!is_shared_array(ir_without_conversions(value))) {
        count_in_elements_of(extent, base_of(extent, value));
        count_in_elements_of(extent, pointer);
    }
    const Bounds offset = offset_of(extent, knowledge, value);
    g_hash_table_insert(extent->pointers, (IrVariable *)pointer, g_memdup2(&offset, sizeof offset));
}

static void visit_assignment(Extent *extent, Knowledge *knowledge, const IrNode *node) {
    const IrNode *target = node->children[0], *value = node->children[1];
    if (node->kind == IR_STORE && ir_is_local(target) && base_of(extent, value)) {
        declare_pointer(extent, knowledge, target->variable, value);
        return;
    }
    visit(extent, knowledge, value);
    visit_address(extent, knowledge, target, node->type->size);
    if (ir_is_local(target)) knowledge_assign(knowledge, node);
}

static void visit_if(Extent *extent, Knowledge *knowledge, const IrNode *node) {
    visit(extent, knowledge, node->children[0]);
    for (uint32_t side = 1; side <= 2; side++) {
        g_auto(Knowledge) inside = knowledge_copy(knowledge);
        knowledge_assume(&inside, node->children[0], side == 1);
        visit(extent, &inside, node->children[side]);
    }
    if (node->children[1]->exits) knowledge_assume(knowledge, node->children[0], false);
    knowledge_forget(knowledge, node);
}

static void visit_loop(Extent *extent, Knowledge *knowledge, const IrNode *loop) {
    knowledge_enter_loop(knowledge, loop);
    for (uint32_t part = 0; part < loop->count; part++) {
        g_auto(Knowledge) inside = knowledge_copy(knowledge);
        if (part == 1 && loop->loop->tests_first) knowledge_assume(&inside, loop->children[0], true);
        visit(extent, &inside, loop->children[part]);
    }
}

// How many bytes `node` touches at its first `count` operands.
static int64_t accessed_bytes(const IrNode *node, uint32_t *count) {
    const bool copies = node->kind == IR_COPY;
    const bool is_atomic =
        node->kind == IR_CALL && node->function->model && node->function->model->effect == CALL_ATOMIC;
    *count = copies ? 2 : node->kind == IR_LOAD || node->kind == IR_ZERO || is_atomic;
    return copies || node->kind == IR_ZERO ? node->operand_type->size : node->type->size;
}

static void visit(Extent *extent, Knowledge *knowledge, const IrNode *node) {
    extent->is_lost |= node->loss != LOSS_NONE;
    if (extent->is_lost) return;
    switch (node->kind) {
    case IR_VARIABLE:
        extent->is_lost = is_shared_array(node) || g_hash_table_contains(extent->pointers, node->variable);
        return;
    case IR_STORE:
    case IR_UPDATE: visit_assignment(extent, knowledge, node); return;
    case IR_IF: visit_if(extent, knowledge, node); return;
    case IR_LOOP: visit_loop(extent, knowledge, node); return;
    case IR_SWITCH:
    case IR_GOTO:
    case IR_INDIRECT:
    case IR_ASSEMBLY: extent->is_lost = true; return;
    default: break;
    }
    uint32_t addresses = 0;
    const int64_t bytes = accessed_bytes(node, &addresses);
    for (uint32_t i = 0; i < node->count; i++) {
        if (i < addresses)
            visit_address(extent, knowledge, node->children[i], bytes);
        else
            visit(extent, knowledge, node->children[i]);
    }
}

typedef struct {
    const WrittenFunction *kernel;
    bool uses_array, hides_array;
} Inventory;

static void take_inventory(const IrNode *node, void *context) {
    Inventory *inventory = context;
    if (!is_shared_array(node)) return;
    inventory->uses_array = true;
    inventory->hides_array |=
        g_hash_table_contains(inventory->kernel->unseen, g_intern_string(node->variable->name));
}

// Whether the kernel's own IR has every use of the array.
static bool shows_every_use(IrProgram *program, const WrittenFunction *kernel) {
    Inventory own = {.kernel = kernel};
    ir_walk(kernel->function->body, take_inventory, &own);
    // A function that it calls can declare the same memory for itself.
    g_autoptr(GPtrArray) reached = ir_reachable(program, (IrFunction *)kernel->function);
    Inventory others = {.kernel = kernel};
    for (guint i = 1; i < reached->len; i++) {
        const IrFunction *callee = reached->pdata[i];
        if (callee->body)
            ir_walk(callee->body, take_inventory, &others);
        else if (!callee->is_library)
            return false;
    }
    return !own.hides_array && !others.uses_array;
}

static bool covers(const Extent *extent, Formula last) {
    for (guint i = 0; i < extent->indices->len; i++) {
        const Bounds *index = &g_array_index(extent->indices, Bounds, i);
        bool is_covered = false;
        for (unsigned j = 0; j < index->upper_count && !is_covered; j++)
            is_covered = formula_is_at_most(&extent->site->names, index->uppers[j], last);
        if (!is_covered) return false;
    }
    return true;
}

static Formula least_cover(const Extent *extent) {
    Formula least = {0};
    for (guint i = 0; i < extent->indices->len; i++) {
        const Bounds *index = &g_array_index(extent->indices, Bounds, i);
        for (unsigned j = 0; j < index->upper_count; j++)
            if ((!least.is_known || formula_is_at_most(&extent->site->names, index->uppers[j], least)) &&
                covers(extent, index->uppers[j]))
                least = index->uppers[j];
    }
    return least;
}

// A bound may be far above the need, and too much fails the launch. So it must be just what the analysed run
// touched, or at most an element for each thread.
static bool is_modest(const Extent *extent, Formula count, const Hazard *overrun) {
    const LaunchSite *site = extent->site;
    const Formula threads = formula_product(site->block[0], formula_product(site->block[1], site->block[2]));
    const int64_t bytes = formula_value(&site->names, count) * extent->element_bytes;
    return bytes >= overrun->needed_bytes &&
           bytes <= DEFAULT_SHARED_BYTES - site->launch->static_shared_bytes &&
           (bytes - overrun->needed_bytes < extent->element_bytes ||
            formula_is_at_most(&site->names, count, threads));
}

const char *say_shared_size(Report *report, Written *written, Finding *finding, const Hazard *overrun) {
    LaunchSite site;
    if (!launch_site_init(&site, written, overrun->launch) || !is_same_in_every_build(site.kernel) ||
        !shows_every_use(report->facts->program, site.kernel))
        return NULL;
    g_autoptr(GHashTable) pointers = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GArray) indices = g_array_new(false, false, sizeof(Bounds));
    Extent extent = {.site = &site, .pointers = pointers, .indices = indices};
    g_auto(Knowledge) knowledge = knowledge_new(&site);
    visit(&extent, &knowledge, site.kernel->function->body);
    const Formula count = formula_sum(least_cover(&extent), formula_number(1));
    if (extent.is_lost || !count.is_known || !is_modest(&extent, count, overrun)) return NULL;
    witness_set_number(finding, "advised_bytes", formula_value(&site.names, count) * extent.element_bytes);
    g_autofree char *text = formula_text(&site.names, count);
    return g_str_equal(text, "1") ? say(report, "sizeof(%s)", extent.element)
                                  : say(report, "%s * sizeof(%s)", text, extent.element);
}
