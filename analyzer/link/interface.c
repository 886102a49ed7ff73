#include "analyzer/link/interface.h"

#include "analyzer/ir/query.h"

#include <string.h>

// A table of functions is small; a table of data may take long to lower.
enum { MOST_TABLE_BYTES = 4096 };

typedef struct {
    IrProgram *program;
    LinkInterface *interface;
    const IrFunction *function; // That is being read.
    GHashTable *met;            // The functions, variables and classes that some body names.
} Survey;

static LinkSymbol symbol_of(const IrFunction *function, SourceRange range) {
    return (LinkSymbol){function->link_name,
                        function->name,
                        range,
                        function->owner != NULL,
                        function->is_kernel,
                        function->on_device && !function->is_kernel,
                        !function->is_instantiation && (function->is_kernel || !function->on_device)};
}

static void meet_function(const Survey *survey, IrFunction *function, SourceRange range) {
    if (!g_hash_table_add(survey->met, function) || function->has_body || !function->link_name ||
        function->is_inline)
        return;
    const LinkSymbol symbol = symbol_of(function, range);
    g_array_append_val(survey->interface->needed, symbol);
}

static void meet_object(const Survey *survey, const IrType *type, SourceRange range) {
    if (!type || type->kind != TYPE_RECORD || !g_hash_table_add(survey->met, (void *)type)) return;
    g_autoptr(GArray) overrides = g_array_new(false, false, sizeof(IrOverride));
    survey->program->front_end->list_overrides(survey->program, type, overrides);
    for (guint i = 0; i < overrides->len; i++)
        meet_function(survey, g_array_index(overrides, IrOverride, i).target, range);
}

static void meet_variable(const Survey *survey, IrVariable *variable, SourceRange range) {
    meet_object(survey, variable->type, range);
    if (variable->link_name && !variable->is_defined && g_hash_table_add(survey->met, variable))
        g_array_append_vals(survey->interface->needed,
                            &(LinkSymbol){.link_name = variable->link_name,
                                          .name = variable->qualified_name,
                                          .is_on_device = variable->storage != STORAGE_HOST,
                                          .range = range},
                            1);
}

static void meet_node(const IrNode *node, void *context) {
    const Survey *survey = context;
    const SourceRange range = node->range.file ? node->range : survey->function->range;
    if (node->kind == IR_CALL || node->kind == IR_FUNCTION) meet_function(survey, node->function, range);
    if (node->kind == IR_VARIABLE) meet_variable(survey, node->variable, range);
    if (node->kind == IR_NEW) meet_object(survey, node->operand_type, range);
}

// libclang doesn't tell an explicit instantiation, but an implicit one is named by some body.
static bool is_for_other_files(const Survey *survey, const IrFunction *function) {
    if (!function->link_name || function->is_inline) return false;
    return !function->is_instantiation || function->range.file == function->unit ||
           ((function->is_kernel || !function->on_device) && !g_hash_table_contains(survey->met, function));
}

static void add_definitions(const Survey *survey, const GPtrArray *functions) {
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *function = functions->pdata[i];
        const LinkSymbol symbol = symbol_of(function, function->range);
        if (is_for_other_files(survey, function)) g_array_append_val(survey->interface->defined, symbol);
        survey->interface->uses_cuda |= !function->on_host;
    }
}

// Another file may run what this file's own analysis had no need of.
static void lower_for_other_files(IrProgram *program) {
    for (guint i = 0; i < program->globals->len; i++) {
        const IrVariable *global = program->globals->pdata[i];
        if (global->initializer && global->type->size <= MOST_TABLE_BYTES)
            ir_body(program, global->initializer);
        if (global->finalizer) ir_body(program, global->finalizer);
    }
    for (guint i = 0; i < program->roots->len; i++)
        if (!((const IrFunction *)program->roots->pdata[i])->is_instantiation)
            ir_body(program, program->roots->pdata[i]);
}

LinkInterface link_interface(IrProgram *program) {
    LinkInterface interface = {.defined = g_array_new(false, false, sizeof(LinkSymbol)),
                               .needed = g_array_new(false, false, sizeof(LinkSymbol))};
    for (guint i = 0; i < program->roots->len; i++)
        interface.has_main |= strcmp(((const IrFunction *)program->roots->pdata[i])->name, "main") == 0;
    if (!interface.has_main) lower_for_other_files(program);
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    Survey survey = {program, &interface, NULL, met};
    for (guint i = 0; i < program->functions->len; i++) {
        survey.function = program->functions->pdata[i];
        if (!survey.function->body) continue;
        ir_walk(survey.function->body, meet_node, &survey);
        interface.uses_cuda |= (survey.function->body->traits & TRAIT_CUDA) != 0;
    }
    add_definitions(&survey, program->roots);
    add_definitions(&survey, program->kernels);
    for (guint i = 0; i < program->globals->len; i++) {
        const IrVariable *global = program->globals->pdata[i];
        const LinkSymbol symbol = {
            .link_name = global->link_name, .name = global->qualified_name, .range = global->range};
        if (global->link_name && global->is_defined && !global->is_internal && !global->is_inline)
            g_array_append_val(interface.defined, symbol);
        interface.uses_cuda |= global->is_defined && global->storage != STORAGE_HOST;
    }
    return interface;
}

void link_interface_clear(LinkInterface *interface) {
    g_array_unref(interface->defined);
    g_array_unref(interface->needed);
}
