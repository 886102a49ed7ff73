#include "analyzer/link/link.h"

#include "analyzer/ir/hash.h"
#include "analyzer/link/read.h"

#include <string.h>

typedef struct {
    GPtrArray *modules;
    GHashTable *overrides; // From an override_key to the target.
    GHashTable *sources;   // From a file's name to its Source.
} Linked;

typedef struct {
    const char *contents;
    size_t size;
    GArray *line_starts; // Of size_t; made when first needed.
} Source;

// An entry of one of the tables that are linked.
typedef struct {
    Reader *entry;
    void **object;
    const LinkInput *input;
    const char *key;
    LinkRank rank;
    bool is_kept, has_rival;
} Claim;

static void *override_key(const IrType *type, const IrFunction *method) {
    return hash_key(hash_mix(hash_mix((uintptr_t)type, 0), (uintptr_t)method));
}

static void read_on_demand(IrProgram *program, IrFunction *function) {
    read_body(function->origin, program, function);
}

static IrFunction *find_override(IrProgram *program, const IrType *type, IrFunction *method) {
    return g_hash_table_lookup(((const Linked *)program->front_end_state)->overrides,
                               override_key(type, method));
}

static void find_lines(Source *source) {
    source->line_starts = g_array_new(false, true, sizeof(size_t));
    g_array_set_size(source->line_starts, 1);
    for (size_t next = 1; next <= source->size; next++) {
        const char last = source->contents[next - 1];
        if (last == '\n' || (last == '\r' && (next == source->size || source->contents[next] != '\n')))
            g_array_append_val(source->line_starts, next);
    }
}

static size_t offset_at(const Source *source, uint32_t line, uint32_t column) {
    if (!line || !column || line > source->line_starts->len) return source->size;
    return MIN(g_array_index(source->line_starts, size_t, line - 1) + column - 1, source->size);
}

static char *source_text(IrProgram *program, SourceRange range) {
    Source *source = g_hash_table_lookup(((const Linked *)program->front_end_state)->sources, range.file);
    if (!source) return NULL;
    if (!source->line_starts) find_lines(source);
    const size_t start = offset_at(source, range.line, range.column);
    const size_t end = offset_at(source, range.end_line, range.end_column);
    return start < end ? g_utf8_make_valid(source->contents + start, (gssize)(end - start)) : NULL;
}

static void source_free(void *data) {
    Source *source = data;
    g_clear_pointer(&source->line_starts, g_array_unref);
    g_free(source);
}

static void release_linked(IrProgram *program) {
    Linked *linked = program->front_end_state;
    g_ptr_array_unref(linked->modules);
    g_hash_table_unref(linked->overrides);
    g_hash_table_unref(linked->sources);
    g_free(linked);
}

static GArray *read_claims(const Linked *linked, const LinkInput *inputs, Table table) {
    GArray *claims = g_array_new(false, false, sizeof(Claim));
    for (guint i = 0; i < linked->modules->len; i++) {
        const Module *module = linked->modules->pdata[i];
        for (guint j = 0; j < module->entries[table]->len; j++) {
            Claim claim = {module_entry(module, table, j), &module->objects[table][j], .input = &inputs[i]};
            if (table == TABLE_TYPES && j < BASIC_TYPE_COUNT) {
                *claim.object = (IrType *)BASIC_TYPES[j];
                continue;
            }
            claim.key = read_reference(claim.entry, TABLE_TEXTS);
            claim.rank = (LinkRank)read_number(claim.entry, RANK_SOLE);
            g_array_append_val(claims, claim);
        }
    }
    return claims;
}

static void *new_object(IrProgram *program, Table table) {
    switch (table) {
    case TABLE_TYPES: return ARENA_NEW(program->arena, IrType);
    case TABLE_FIELDS: return ARENA_NEW(program->arena, IrField);
    case TABLE_VARIABLES: return ARENA_NEW(program->arena, IrVariable);
    default: return ir_function_new(program, "");
    }
}

// Gives every entry its object, which is still empty.
static void settle_claims(IrProgram *program, Table table, GArray *claims) {
    g_autoptr(GHashTable) winners = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < claims->len; i++) {
        Claim *claim = &g_array_index(claims, Claim, i);
        Claim *winner = g_hash_table_lookup(winners, claim->key);
        if (claim->key && (!winner || claim->rank > winner->rank))
            g_hash_table_insert(winners, (char *)claim->key, claim);
        else if (winner && claim->rank == RANK_SOLE)
            winner->has_rival = true;
    }
    for (guint i = 0; i < claims->len; i++) {
        Claim *claim = &g_array_index(claims, Claim, i);
        Claim *winner = g_hash_table_lookup(winners, claim->key);
        if (!winner || winner->has_rival) winner = claim;
        if (!winner->is_kept) *winner->object = new_object(program, table);
        winner->is_kept = true;
        *claim->object = *winner->object;
    }
}

static void fill_function(const Claim *claim) {
    IrFunction *function = *claim->object;
    read_function(claim->entry, function);
    function->origin = claim->entry;
    function->has_per_thread_stream = claim->input->per_thread_stream;
    if (claim->input->is_only_called) function->unit = NULL;
}

static bool fill_objects(IrProgram *program, Table table, const GArray *claims) {
    for (guint i = 0; i < claims->len; i++) {
        const Claim *claim = &g_array_index(claims, Claim, i);
        if (!claim->is_kept) continue;
        switch (table) {
        case TABLE_TYPES: read_type(claim->entry, program->arena, *claim->object); break;
        case TABLE_FIELDS: read_struct(claim->entry, FIELD_SCHEMA, *claim->object); break;
        case TABLE_VARIABLES: read_struct(claim->entry, VARIABLE_SCHEMA, *claim->object); break;
        default: fill_function(claim);
        }
        if (claim->entry->is_damaged) return false;
    }
    return true;
}

static void add_listed(IrProgram *program, Table table, Reader *entry, GHashTable *listed) {
    const Linked *linked = program->front_end_state;
    if (table == TABLE_ROOTS || table == TABLE_KERNELS) {
        IrFunction *function = read_required(entry, TABLE_FUNCTIONS);
        if (g_hash_table_add(listed, function))
            g_ptr_array_add(table == TABLE_ROOTS ? program->roots : program->kernels, function);
    } else if (table == TABLE_OMISSIONS) {
        IrOmission omission = {0};
        read_struct(entry, OMISSION_SCHEMA, &omission);
        g_array_append_val(program->omissions, omission);
    } else if (table == TABLE_OVERRIDES) {
        const IrType *type = read_required(entry, TABLE_TYPES);
        IrOverride override = {0};
        read_struct(entry, OVERRIDE_SCHEMA, &override);
        g_hash_table_insert(linked->overrides, override_key(type, override.method), override.target);
    } else {
        char *file = read_required(entry, TABLE_TEXTS);
        const Source source = {(const char *)entry->at, (size_t)(entry->end - entry->at), NULL};
        g_hash_table_insert(linked->sources, file, g_memdup2(&source, sizeof source));
    }
}

static bool read_lists(IrProgram *program, const Module *module, GHashTable *listed) {
    for (Table table = TABLE_ROOTS; table < TABLE_COUNT; table++) {
        for (guint i = 0; i < module->entries[table]->len; i++) {
            add_listed(program, table, module_entry(module, table, i), listed);
            if (module_entry(module, table, i)->is_damaged) return false;
        }
    }
    return true;
}

// Each file names the first instantiation that it met, which may have given way to another file's.
static void unite_patterns(const IrProgram *program) {
    const GPtrArray *functions = program->functions;
    for (guint i = 0; i < functions->len; i++) {
        IrFunction *function = functions->pdata[i], *first = function;
        for (guint steps = 0; first->pattern != first && steps < functions->len; steps++)
            first = first->pattern;
        function->pattern = first->pattern = first;
    }
}

static bool join_modules(IrProgram *program, const LinkInput *inputs) {
    const Linked *linked = program->front_end_state;
    g_autoptr(GPtrArray) claims = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (Table table = 0; table < LINKED_TABLE_COUNT; table++) {
        g_ptr_array_add(claims, read_claims(linked, inputs, table));
        settle_claims(program, table, claims->pdata[table]);
    }
    for (Table table = 0; table < LINKED_TABLE_COUNT; table++)
        if (!fill_objects(program, table, claims->pdata[table])) return false;
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < linked->modules->len; i++)
        if (!read_lists(program, linked->modules->pdata[i], listed)) return false;
    unite_patterns(program);
    return true;
}

IrProgram *link_program(const char *file, const LinkInput *inputs, size_t count) {
    static const IrFrontEnd FRONT_END = {
        .lower = read_on_demand, .override = find_override, .text = source_text, .release = release_linked};
    Linked *linked = g_new(Linked, 1);
    *linked = (Linked){g_ptr_array_new_with_free_func((GDestroyNotify)module_free),
                       g_hash_table_new(NULL, NULL), g_hash_table_new_full(NULL, NULL, NULL, source_free)};
    IrProgram *program = ir_program_new(file, &FRONT_END, linked);
    for (size_t i = 0; i < count; i++) {
        Module *module = module_open(inputs[i].module);
        if (module) g_ptr_array_add(linked->modules, module);
    }
    if (linked->modules->len == count && join_modules(program, inputs)) return program;
    ir_program_free(program);
    return NULL;
}
