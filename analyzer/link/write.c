#include "analyzer/link/write.h"

#include "analyzer/cuda/calls.h"
#include "analyzer/link/schema.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    GHashTable *references; // From an object to its reference.
    GPtrArray *objects;
    GString *entries;
    guint count; // Of the entries. The objects beyond them are yet to be written.
} TableWriter;

typedef struct {
    IrProgram *program;
    TableWriter tables[TABLE_COUNT];
    GString *entry;
    GHashTable *made_types; // Those of which an object is declared or allocated.
    GPtrArray *classes;     // The same, in order, until their overrides are written.
    GPtrArray *files;       // Those that hold a body.
} Writer;

static void put_number(GString *out, uint64_t number) {
    for (; number >= 0x80; number >>= 7) g_string_append_c(out, (char)(number | 0x80));
    g_string_append_c(out, (char)number);
}

static void end_entry(Writer *writer, Table table) {
    TableWriter *to = &writer->tables[table];
    put_number(to->entries, writer->entry->len);
    g_string_append_len(to->entries, writer->entry->str, (gssize)writer->entry->len);
    g_string_truncate(writer->entry, 0);
    to->count++;
}

static guint reference_to(Writer *writer, Table table, const void *object) {
    if (!object) return 0;
    TableWriter *to = &writer->tables[table];
    guint reference = GPOINTER_TO_UINT(g_hash_table_lookup(to->references, object));
    if (reference) return reference;
    if (table == TABLE_TEXTS) object = arena_text(writer->program->arena, object);
    g_ptr_array_add(to->objects, (void *)object);
    g_hash_table_insert(to->references, (void *)object, GUINT_TO_POINTER(to->objects->len));
    return to->objects->len;
}

static void put_reference(Writer *writer, Table table, const void *object) {
    put_number(writer->entry, reference_to(writer, table, object));
}

static void put_range(Writer *writer, const SourceRange *range) {
    put_reference(writer, TABLE_TEXTS, range ? range->file : NULL);
    if (!range || !range->file) return;
    const uint32_t numbers[] = {range->line, range->column, range->end_line - range->line, range->end_column};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) put_number(writer->entry, numbers[i]);
}

// For a range, its file.
static uint64_t bits_of(const Member *member, const void *object) {
    uint64_t bits = 0;
    memcpy(&bits, (const char *)object + member->offset, MIN(member->size, sizeof bits));
    return bits;
}

static void put_struct(Writer *writer, Schema schema, const void *object) {
    uint64_t mask = 0;
    for (size_t i = 0; i < schema.count; i++)
        mask |= (uint64_t)(bits_of(&schema.members[i], object) != 0) << i;
    if (schema.count) put_number(writer->entry, mask);
    for (size_t i = 0; i < schema.count; i++) {
        const Member *member = &schema.members[i];
        const void *place = (const char *)object + member->offset;
        if (!(mask >> i & 1)) continue;
        switch (member->kind) {
        case MEMBER_NUMBER: put_number(writer->entry, bits_of(member, object)); break;
        case MEMBER_RANGE: put_range(writer, place); break;
        case MEMBER_REFERENCE: put_reference(writer, member->table, *(const void *const *)place); break;
        }
    }
}

static void put_key(Writer *writer, const char *key, LinkRank rank) {
    put_reference(writer, TABLE_TEXTS, key);
    put_number(writer->entry, rank);
}

// Clang's names for an anonymous namespace, an unnamed class and a closure.
static bool is_private_to_file(const IrType *type) {
    return strstr(type->name, "(anonymous") || strstr(type->name, "(unnamed") ||
           strstr(type->name, "(lambda");
}

// A type is the same in two files if it has the same name and layout.
static void append_identity(const Writer *writer, const IrType *type, GString *identity) {
    for (; type; type = type->element) {
        g_string_append_printf(identity, "%s %d %d %" PRId64 " %s;", type->name, type->is_const,
                               type->is_volatile, type->size,
                               is_private_to_file(type) ? writer->program->file : "");
        for (uint32_t i = 0; i < type->leaf_count; i++)
            g_string_append_printf(identity, "%d%" PRId64, type->leaves[i].type->kind,
                                   type->leaves[i].type->size);
    }
}

static void put_type_key(Writer *writer, const IrType *type, const IrField *field, LinkRank rank) {
    g_autoptr(GString) identity = g_string_new(NULL);
    append_identity(writer, type, identity);
    if (field) g_string_append_printf(identity, "%s %" PRId64, field->name, field->offset);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, identity->str, -1);
    put_key(writer, type ? digest : NULL, rank);
}

static void put_type(Writer *writer, void *object) {
    const IrType *type = object;
    put_type_key(writer, type, NULL, RANK_DEFINED);
    put_struct(writer, TYPE_SCHEMA, type);
    put_number(writer->entry, type->leaves ? type->leaf_count + 1 : 0);
    for (uint32_t i = 0; type->leaves && i < type->leaf_count; i++)
        put_struct(writer, LEAF_SCHEMA, &type->leaves[i]);
}

static void put_field(Writer *writer, void *object) {
    const IrField *field = object;
    put_type_key(writer, field->owner, field, field->reassigned ? RANK_PREFERRED : RANK_DEFINED);
    put_struct(writer, FIELD_SCHEMA, field);
}

static void note_made(Writer *writer, const IrType *type) {
    if (type && type->kind == TYPE_RECORD && g_hash_table_add(writer->made_types, (void *)type))
        g_ptr_array_add(writer->classes, (void *)type);
}

// Without -rdc, two files may each define a device variable of one name.
static void put_variable(Writer *writer, void *object) {
    const IrVariable *variable = object;
    const LinkRank defined =
        variable->storage == STORAGE_HOST || variable->is_internal ? RANK_DEFINED : RANK_SOLE;
    put_key(writer, variable->link_name, variable->is_defined ? defined : RANK_DECLARED);
    put_struct(writer, VARIABLE_SCHEMA, variable);
    note_made(writer, variable->type);
}

static void put_node(Writer *writer, const IrNode *node) {
    put_struct(writer, NODE_SCHEMA, node);
    put_struct(writer, operand_schema(node->kind), node);
    put_range(writer, node->statement);
    for (uint32_t i = 0; i < node->count; i++) put_node(writer, node->children[i]);
    if (node->kind == IR_NEW) note_made(writer, node->operand_type);
    if (node->kind == IR_LOOP) put_struct(writer, LOOP_SCHEMA, node->loop);
    if (node->kind != IR_ASSEMBLY) return;
    put_struct(writer, ASSEMBLY_SCHEMA, node->assembly);
    for (uint32_t i = 0; i < node->assembly->output_count; i++)
        put_reference(writer, TABLE_TYPES, node->assembly->output_types[i]);
}

static void put_body(Writer *writer, const IrFunction *function) {
    put_number(writer->entry, function->parameter_count);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        put_reference(writer, TABLE_VARIABLES, function->parameters[i]);
    put_number(writer->entry, function->callees->len);
    for (guint i = 0; i < function->callees->len; i++)
        put_reference(writer, TABLE_FUNCTIONS, function->callees->pdata[i]);
    put_number(writer->entry, function->host_uses->len);
    for (guint i = 0; i < function->host_uses->len; i++)
        put_struct(writer, HOST_USE_SCHEMA, &g_array_index(function->host_uses, IrHostUse, i));
    put_number(writer->entry, function->folded->len);
    for (guint i = 0; i < function->folded->len; i++)
        put_range(writer, &g_array_index(function->folded, SourceRange, i));
    if (function->body) put_node(writer, function->body);
}

static LinkRank rank_of(const IrFunction *function) {
    if (!function->has_body) return RANK_DECLARED;
    if (!function->is_inline && !function->is_instantiation) return RANK_SOLE;
    if (!function->body) return RANK_UNLOWERED;
    return function->on_device ? RANK_PREFERRED : RANK_DEFINED;
}

// A template may have thousands of instantiations. One that its own file's analysis left out is never run,
// but a launch of it still passes arguments, so it is lowered as a declaration is: to its parameters alone.
static void lower_for_storing(IrProgram *program, IrFunction *function) {
    const bool has_body = function->has_body;
    function->has_body &= function->is_lowered || !function->is_kernel || !function->is_instantiation;
    ir_body(program, function);
    function->has_body = has_body;
}

static void put_function(Writer *writer, void *object) {
    IrFunction *function = object;
    lower_for_storing(writer->program, function);
    // A header may give a host compiler other code than it gives nvcc.
    g_autofree char *key = function->link_name && function->is_inline && !function->on_device
                               ? g_strconcat(function->link_name, " on the host", NULL)
                               : g_strdup(function->link_name);
    put_key(writer, key, rank_of(function));
    put_struct(writer, FUNCTION_SCHEMA, function);
    put_number(writer->entry, call_model_number(function->model));
    put_body(writer, function);
    const char *file = function->has_body ? function->range.file : NULL;
    if (file && !g_ptr_array_find(writer->files, file, NULL)) g_ptr_array_add(writer->files, (char *)file);
}

static void put_text(Writer *writer, void *text) {
    g_string_append_len(writer->entry, text, (gssize)strlen(text) + 1);
}

// Whether there were any objects to write, each of which may refer to new ones.
static bool write_pending(Writer *writer, Table table, void (*put)(Writer *, void *)) {
    const TableWriter *from = &writer->tables[table];
    const guint before = from->count;
    while (from->count < from->objects->len) {
        put(writer, from->objects->pdata[from->count]);
        end_entry(writer, table);
    }
    return from->count > before;
}

static void write_overrides(Writer *writer) {
    for (guint i = 0; i < writer->classes->len; i++) {
        g_autoptr(GArray) overrides = g_array_new(false, false, sizeof(IrOverride));
        writer->program->front_end->list_overrides(writer->program, writer->classes->pdata[i], overrides);
        for (guint j = 0; j < overrides->len; j++) {
            put_reference(writer, TABLE_TYPES, writer->classes->pdata[i]);
            put_struct(writer, OVERRIDE_SCHEMA, &g_array_index(overrides, IrOverride, j));
            end_entry(writer, TABLE_OVERRIDES);
        }
    }
    g_ptr_array_set_size(writer->classes, 0);
}

static void write_lists(Writer *writer) {
    const IrProgram *program = writer->program;
    for (guint i = 0; i < program->roots->len; i++) {
        const IrFunction *root = program->roots->pdata[i];
        if (root->is_instantiation && !root->is_lowered && root->range.file != root->unit) continue;
        put_reference(writer, TABLE_FUNCTIONS, root);
        end_entry(writer, TABLE_ROOTS);
    }
    for (guint i = 0; i < program->kernels->len; i++) {
        put_reference(writer, TABLE_FUNCTIONS, program->kernels->pdata[i]);
        end_entry(writer, TABLE_KERNELS);
    }
    for (guint i = 0; i < program->omissions->len; i++) {
        put_struct(writer, OMISSION_SCHEMA, &g_array_index(program->omissions, IrOmission, i));
        end_entry(writer, TABLE_OMISSIONS);
    }
    for (guint i = 0; i < program->globals->len; i++) {
        const IrVariable *global = program->globals->pdata[i];
        if (global->link_name) reference_to(writer, TABLE_VARIABLES, global);
    }
}

// Messages and fixes quote the source.
static void write_sources(Writer *writer) {
    for (guint i = 0; i < writer->files->len; i++) {
        size_t size = 0;
        const char *contents =
            writer->program->front_end->contents(writer->program, writer->files->pdata[i], &size);
        if (!contents) continue;
        put_reference(writer, TABLE_TEXTS, writer->files->pdata[i]);
        g_string_append_len(writer->entry, contents, (gssize)size);
        end_entry(writer, TABLE_SOURCES);
    }
}

static void write_tables(Writer *writer) {
    for (size_t i = 0; i < BASIC_TYPE_COUNT; i++) {
        reference_to(writer, TABLE_TYPES, BASIC_TYPES[i]);
        end_entry(writer, TABLE_TYPES);
    }
    write_lists(writer);
    for (bool has_more = true; has_more;) {
        write_overrides(writer);
        has_more = write_pending(writer, TABLE_FUNCTIONS, put_function);
        has_more |= write_pending(writer, TABLE_VARIABLES, put_variable);
    }
    // Lowering is over, so no field's `reassigned` changes any more.
    write_pending(writer, TABLE_FIELDS, put_field);
    write_pending(writer, TABLE_TYPES, put_type);
    write_sources(writer);
    write_pending(writer, TABLE_TEXTS, put_text);
}

GBytes *module_write(IrProgram *program) {
    g_autoptr(GString) entry = g_string_new(NULL);
    g_autoptr(GHashTable) made_types = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) classes = g_ptr_array_new(), files = g_ptr_array_new();
    Writer writer = {
        .program = program, .entry = entry, .made_types = made_types, .classes = classes, .files = files};
    for (Table table = 0; table < TABLE_COUNT; table++)
        writer.tables[table] = (TableWriter){table == TABLE_TEXTS ? g_hash_table_new(g_str_hash, g_str_equal)
                                                                  : g_hash_table_new(NULL, NULL),
                                             g_ptr_array_new(), g_string_new(NULL), 0};
    write_tables(&writer);
    GString *module = g_string_new(NULL);
    for (Table table = 0; table < TABLE_COUNT; table++) {
        TableWriter *from = &writer.tables[table];
        put_number(module, from->count);
        g_string_append_len(module, from->entries->str, (gssize)from->entries->len);
        g_string_free(from->entries, true);
        g_ptr_array_unref(from->objects);
        g_hash_table_unref(from->references);
    }
    return g_string_free_to_bytes(module);
}
