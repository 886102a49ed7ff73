#include "analyzer/link/read.h"

#include "analyzer/cuda/calls.h"
#include "analyzer/cuda/ptx.h"
#include "analyzer/ir/query.h"

#include <string.h>

// Far deeper than clang nests, and far less than a stack holds.
enum { MOST_DEPTH = 10000 };

static bool require(Reader *reader, bool condition) {
    reader->is_damaged |= !condition;
    return !reader->is_damaged;
}

uint64_t read_number(Reader *reader, uint64_t most) {
    uint64_t number = 0;
    for (unsigned shift = 0; require(reader, reader->at < reader->end && shift < 64); shift += 7) {
        const uint8_t byte = *reader->at++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return require(reader, number <= most) ? number : 0;
    }
    return 0;
}

// Of things that each take at least a byte.
static uint32_t read_count(Reader *reader) {
    const uint32_t count = (uint32_t)read_number(reader, UINT32_MAX);
    return require(reader, count <= reader->end - reader->at) ? count : 0;
}

void *read_reference(Reader *reader, Table table) {
    const uint64_t reference = read_number(reader, reader->module->entries[table]->len);
    return reference ? reader->module->objects[table][reference - 1] : NULL;
}

void *read_required(Reader *reader, Table table) {
    void *object = read_reference(reader, table);
    require(reader, object != NULL);
    return object;
}

static SourceRange read_range(Reader *reader) {
    SourceRange range = {.file = read_reference(reader, TABLE_TEXTS)};
    if (!range.file) return range;
    range.line = (uint32_t)read_number(reader, UINT32_MAX);
    range.column = (uint32_t)read_number(reader, UINT32_MAX);
    range.end_line = range.line + (uint32_t)read_number(reader, UINT32_MAX);
    range.end_column = (uint32_t)read_number(reader, UINT32_MAX);
    return range;
}

void read_struct(Reader *reader, Schema schema, void *object) {
    const uint64_t mask = schema.count ? read_number(reader, UINT64_MAX) : 0;
    for (size_t i = 0; i < schema.count; i++) {
        const Member *member = &schema.members[i];
        void *place = (char *)object + member->offset;
        if (!(mask >> i & 1)) {
            require(reader, !member->is_required);
        } else if (member->kind == MEMBER_NUMBER) {
            const uint64_t number = read_number(reader, member->most);
            memcpy(place, &number, member->size);
        } else if (member->kind == MEMBER_RANGE) {
            *(SourceRange *)place = read_range(reader);
        } else {
            *(void **)place = read_required(reader, member->table);
        }
    }
}

void read_type(Reader *reader, Arena *arena, IrType *type) {
    read_struct(reader, TYPE_SCHEMA, type);
    const uint32_t count = (uint32_t)read_number(reader, (uint64_t)(reader->end - reader->at));
    if (!count) return;
    type->leaf_count = count - 1;
    IrLeaf *leaves = ARENA_ARRAY(arena, IrLeaf, count);
    for (uint32_t i = 0; i < type->leaf_count; i++) read_struct(reader, LEAF_SCHEMA, &leaves[i]);
    type->leaves = leaves;
}

void read_function(Reader *reader, IrFunction *function) {
    read_struct(reader, FUNCTION_SCHEMA, function);
    function->model = call_model_numbered(read_number(reader, UINT32_MAX));
}

static bool has_its_children(const IrNode *node) {
    static const uint8_t FEWEST[IR_TRAP + 1] = {[IR_FIELD] = 1,  [IR_INDEX] = 2,
                                                [IR_LOAD] = 1,   [IR_STORE] = 2,
                                                [IR_UPDATE] = 2, [IR_COPY] = 2,
                                                [IR_ZERO] = 1,   [IR_UNARY] = 1,
                                                [IR_BINARY] = 2, [IR_INDIRECT] = 1,
                                                [IR_IF] = 3,     [IR_LOOP] = 3,
                                                [IR_SWITCH] = 2, [IR_LAUNCH] = LAUNCH_ARGUMENTS};
    return node->count >= FEWEST[node->kind];
}

static const IrAssembly *read_assembly(Reader *reader, Arena *arena, uint32_t operands) {
    IrAssembly *assembly = ARENA_NEW(arena, IrAssembly);
    read_struct(reader, ASSEMBLY_SCHEMA, assembly);
    if (!require(reader, assembly->input_count + assembly->output_count == operands)) return NULL;
    assembly->output_types = ARENA_ARRAY(arena, const IrType *, assembly->output_count);
    for (uint32_t i = 0; i < assembly->output_count; i++)
        assembly->output_types[i] = read_required(reader, TABLE_TYPES);
    ptx_parse(arena, assembly);
    return assembly;
}

static IrNode *read_node(Reader *reader, IrProgram *program, unsigned depth) {
    Arena *arena = program->arena;
    IrNode *node = ARENA_NEW(arena, IrNode);
    read_struct(reader, NODE_SCHEMA, node);
    read_struct(reader, operand_schema(node->kind), node);
    const SourceRange statement = read_range(reader);
    if (statement.file) node->statement = arena_copy(arena, &statement, sizeof statement);
    if (!require(reader,
                 depth < MOST_DEPTH && node->count <= reader->end - reader->at && has_its_children(node)))
        return NULL;
    node->children = ARENA_ARRAY(arena, IrNode *, node->count);
    for (uint32_t i = 0; i < node->count; i++) {
        node->children[i] = read_node(reader, program, depth + 1);
        if (!node->children[i]) return NULL;
    }
    if (node->kind == IR_ASSEMBLY) node->assembly = read_assembly(reader, arena, node->count);
    if (node->kind == IR_LOOP) {
        node->loop = ARENA_NEW(arena, IrLoop);
        read_struct(reader, LOOP_SCHEMA, node->loop);
        ir_describe_loop(program, node);
    }
    return reader->is_damaged ? NULL : node;
}

void read_body(Reader *reader, IrProgram *program, IrFunction *function) {
    const uint32_t parameter_count = read_count(reader);
    function->parameters = ARENA_ARRAY(program->arena, IrVariable *, parameter_count);
    for (uint32_t i = 0; i < parameter_count; i++)
        function->parameters[i] = read_required(reader, TABLE_VARIABLES);
    for (uint32_t left = read_count(reader); left > 0; left--)
        g_ptr_array_add(function->callees, read_required(reader, TABLE_FUNCTIONS));
    g_array_set_size(function->host_uses, read_count(reader));
    for (guint i = 0; i < function->host_uses->len; i++) {
        IrHostUse use = {0};
        read_struct(reader, HOST_USE_SCHEMA, &use);
        g_array_index(function->host_uses, IrHostUse, i) = use;
    }
    g_array_set_size(function->folded, read_count(reader));
    for (guint i = 0; i < function->folded->len; i++)
        g_array_index(function->folded, SourceRange, i) = read_range(reader);
    if (reader->at < reader->end) function->body = read_node(reader, program, 0);
    function->parameter_count = reader->is_damaged ? 0 : parameter_count;
    if (!reader->is_damaged) return;
    g_ptr_array_set_size(function->callees, 0);
    g_array_set_size(function->host_uses, 0);
}

static void read_table(Reader *whole, GArray *entries) {
    for (uint32_t left = read_count(whole); left > 0; left--) {
        const uint32_t length = read_count(whole);
        g_array_append_vals(entries, &(Reader){whole->module, whole->at, whole->at + length, false}, 1);
        whole->at += length;
    }
}

Module *module_open(GBytes *bytes) {
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    if (!size) return NULL;
    Module *module = g_new0(Module, 1);
    Reader whole = {module, data, data + size, false};
    for (Table table = 0; table < TABLE_COUNT; table++) {
        module->entries[table] = g_array_new(false, false, sizeof(Reader));
        read_table(&whole, module->entries[table]);
        if (table <= TABLE_TEXTS) module->objects[table] = g_new0(void *, module->entries[table]->len);
    }
    for (guint i = 0; i < module->entries[TABLE_TEXTS]->len; i++) {
        const Reader *text = module_entry(module, TABLE_TEXTS, i);
        if (require(&whole, text->at < text->end && !text->end[-1]))
            module->objects[TABLE_TEXTS][i] = (char *)g_intern_string((const char *)text->at);
    }
    if (require(&whole, whole.at == whole.end && module->entries[TABLE_TYPES]->len >= BASIC_TYPE_COUNT))
        return module;
    module_free(module);
    return NULL;
}

void module_free(Module *module) {
    for (Table table = 0; table < TABLE_COUNT; table++) g_array_unref(module->entries[table]);
    for (Table table = 0; table <= TABLE_TEXTS; table++) g_free((void *)module->objects[table]);
    g_free(module);
}
