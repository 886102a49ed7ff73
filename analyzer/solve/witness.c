#include "analyzer/solve/witness.h"

#include "analyzer/solve/check/check.h"

// A size below the least is a corner that programs seldom mean to serve. The engine shrinks what it finds.
enum { LEAST_FAULTY_SIZE = 32, GREATEST_SIZE = 1 << 20 };

typedef struct {
    const Quest *quest;
    Stage *stage;
    Scene scene;
    const Term *size;
    GHashTable *buffers; // The Object of each region.
    GArray *slots;
} Staging;

static bool depends_on_size(const Staging *staging, Scalar scalar) {
    if (!staging->quest->open || !scalar.term) return false;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    symbols_in(staging->quest->host->symbols, scalar, found);
    return g_ptr_array_find(found, staging->quest->open, NULL);
}

static const Term *term_of(Staging *staging, Scalar scalar);

// Overflow and negative dividends are ignored, since the replay has the last word.
static const Term *derive(Staging *staging, const Derivation *from) {
    Terms *terms = staging->stage->terms;
    const Term *a = term_of(staging, from->left);
    if (from->op == OP_CONVERT && from->to->kind == TYPE_BOOL) return term_truth(terms, a);
    if (from->op >= OP_CONVERT) return from->op == OP_CONVERT && type_is_whole(from->type) ? a : NULL;
    const Term *b = term_of(staging, from->right);
    if (!type_is_followed(from->type)) return NULL;
    if (ir_is_comparison(from->op)) return term_compare(terms, from->op, a, b);
    const bool shifts = from->op == OP_SHIFT_LEFT || from->op == OP_SHIFT_RIGHT;
    if (shifts && (!term_is_number(b) || b->constant < 0 || b->constant > 62)) return NULL;
    if (shifts) b = term_number(terms, (Wide)1 << b->constant);
    switch (from->op) {
    case OP_ADD: return term_add(terms, a, b);
    case OP_SUBTRACT: return term_subtract(terms, a, b);
    case OP_MULTIPLY:
    case OP_SHIFT_LEFT: return term_multiply(terms, a, b);
    case OP_DIVIDE:
    case OP_SHIFT_RIGHT:
        // Code that divides a size without rounding up takes it for a multiple.
        if (a == staging->size)
            staging->scene.given =
                term_and(terms, staging->scene.given, term_is_zero(terms, term_remainder(terms, a, b)));
        return term_quotient(terms, a, b);
    case OP_REMAINDER: return term_remainder(terms, a, b);
    case OP_MINIMUM: return term_minimum(terms, a, b);
    case OP_MAXIMUM: return term_maximum(terms, a, b);
    default: return NULL;
    }
}

static const Term *term_of(Staging *staging, Scalar scalar) {
    Terms *terms = staging->stage->terms;
    Symbols *symbols = staging->quest->host->symbols;
    Derivation from;
    if (++terms->work < staging->stage->work_limit && depends_on_size(staging, scalar)) {
        const Term *term =
            symbols_derivation(symbols, scalar, &from) ? derive(staging, &from) : staging->size;
        if (term) return term;
    } else {
        const Scalar tried = symbols_value(symbols, scalar);
        if (tried.certainty != UNKNOWN) return term_number(terms, tried.number);
    }
    return term_variable(terms, 0, 0, INT32_MAX);
}

static const Term *value_of(Staging *staging, Scalar scalar, const IrType *type) {
    Terms *terms = staging->stage->terms;
    const Region *region = memory_region(staging->quest->host->memory, scalar.region);
    const Term *number = term_of(staging, scalar);
    if (!region)
        return type_is_whole(type) ? term_wrap(terms, number, type_low(type), type_high(type)) : number;
    Object *buffer = g_hash_table_lookup(staging->buffers, region);
    if (!buffer) {
        const bool is_sized = symbols_value(staging->quest->host->symbols, region->size).certainty != UNKNOWN;
        const Term *bytes = is_sized ? term_of(staging, region->size) : term_number(terms, INT64_MAX);
        buffer = stage_object(staging->stage,
                              (Object){.kind = OBJECT_BUFFER, .name = "a buffer", .bytes = bytes}, false);
        g_hash_table_insert(staging->buffers, (void *)region, buffer);
    }
    return term_add(terms, buffer->address, number);
}

static const Term *struct_of(Staging *staging, Scalar address, const IrType *type) {
    const Object draft = {.kind = OBJECT_LOCAL,
                          .name = "an argument",
                          .bytes = term_number(staging->stage->terms, type->size),
                          .owner = &staging->scene};
    Object *object = stage_object(staging->stage, draft, false);
    const Region *region = memory_region(staging->quest->host->memory, address.region);
    for (uint32_t i = 0; region && address.certainty == EXACT && type->leaves && i < type->leaf_count; i++) {
        const IrLeaf *leaf = &type->leaves[i];
        const Cell *cell = region_find(region, address.number + leaf->offset, (uint32_t)leaf->type->size);
        if (!cell || cell->is_real || !type_is_followed(leaf->type)) continue;
        const Slot slot = {object, leaf->offset, leaf->type, value_of(staging, cell->value.one, leaf->type)};
        g_array_append_val(staging->slots, slot);
    }
    return object->address;
}

static void stage_launch(Staging *staging) {
    const Quest *quest = staging->quest;
    const Launch *launch = quest->launch;
    Terms *terms = staging->stage->terms;
    Scene *scene = &staging->scene;
    for (int axis = 0; axis < 3; axis++) {
        scene->block[axis] = term_number(terms, quest->block[axis].number);
        scene->grid[axis] = depends_on_size(staging, launch->grid[axis])
                                ? term_of(staging, launch->grid[axis])
                                : term_number(terms, quest->grid[axis].number);
        scene->given = term_and(terms, scene->given, term_at_most(terms, terms->one, scene->grid[axis]));
    }
    scene->shared_bytes = term_of(staging, launch->shared_bytes);
    scene->arguments = ARENA_ARRAY(terms->arena, const Term *, launch->kernel->parameter_count + 1);
    for (uint32_t i = 0; i < launch->argument_count; i++) {
        const IrVariable *parameter = launch->kernel->parameters[i];
        if (parameter->object)
            scene->arguments[i] = struct_of(staging, launch->arguments[i], parameter->object);
        else if (type_is_followed(parameter->type))
            scene->arguments[i] = value_of(staging, launch->arguments[i], parameter->type);
    }
    scene->slots = (Slot *)staging->slots->data;
    scene->slot_count = staging->slots->len;
    const GArray *conditions = quest->open ? quest->open->conditions : NULL;
    for (guint i = 0; conditions && i < conditions->len; i++) {
        bool truth = false;
        const Scalar condition =
            symbols_condition(quest->host->symbols, g_array_index(conditions, guint, i), &truth);
        const Term *holds = term_truth(terms, term_of(staging, condition));
        scene->given = term_and(terms, scene->given, truth ? holds : term_not(terms, holds));
    }
}

GArray *suggest_inputs(const Quest *quest) {
    g_autoptr(Stage) stage = stage_new(quest->program, quest->facts->budgets.witness_steps);
    g_autoptr(GHashTable) buffers = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) slots = g_array_new(false, false, sizeof(Slot));
    const Term *size = term_variable(stage->terms, 0, quest->sought ? 0 : LEAST_FAULTY_SIZE, GREATEST_SIZE);
    Staging staging = {quest, stage,   {.kernel = quest->launch->kernel, .given = stage->terms->one},
                       size,  buffers, slots};
    stage->sought = quest->sought;
    stage_launch(&staging);
    Counsel counsel = {quest->facts->quick_solver, *quest->questions};
    GArray *suggestions = hunt_scene(stage, &staging.scene, &counsel, size);
    *quest->questions = counsel.questions;
    return suggestions;
}
