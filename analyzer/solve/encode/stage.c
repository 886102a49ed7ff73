#include "analyzer/solve/encode/scene.h"

// No address, and no buffer, is larger.
static const Wide ADDRESS_LIMIT = (Wide)1 << 57;

Stage *stage_new(IrProgram *program, int64_t work_limit) {
    Stage *stage = g_new(Stage, 1);
    *stage = (Stage){.program = program,
                     .terms = terms_new(),
                     .work_limit = work_limit,
                     .statics = g_hash_table_new(NULL, NULL),
                     .entered = g_hash_table_new(NULL, NULL),
                     .loose = g_hash_table_new(NULL, NULL)};
    return stage;
}

void stage_free(Stage *stage) {
    terms_free(stage->terms);
    g_hash_table_unref(stage->statics);
    g_hash_table_unref(stage->entered);
    g_hash_table_unref(stage->loose);
    g_free(stage);
}

Object *stage_object(Stage *stage, Object draft, bool may_be_null) {
    Object *object = arena_copy(stage->terms->arena, &draft, sizeof draft);
    Term *address = term_variable(stage->terms, draft.kind == OBJECT_HEAP ? VARIES_BY_THREAD : 0,
                                  !may_be_null, ADDRESS_LIMIT);
    address->object = object;
    address->has_address = true;
    object->id = ++stage->object_count;
    object->address = address;
    return object;
}

Object *stage_given_buffer(Stage *stage, Contract *contract, const char *name, const IrType *element,
                           const Amount *seen_bytes) {
    const Quantity extent = {.kind = QUANTITY_EXTENT, .name = name, .seen = seen_bytes, .element = element};
    return stage_object(stage,
                        (Object){.kind = OBJECT_BUFFER,
                                 .name = name,
                                 .type = element,
                                 .bytes = contract_quantity(contract, extent, 0, ADDRESS_LIMIT),
                                 .is_given = true},
                        true);
}

Obstacle obstacle_at(Stage *stage, const IrNode *node, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    return (Obstacle){.range = node ? node->range : (SourceRange){0},
                      .text = arena_text(stage->terms->arena, text)};
}

Lessons lessons_new(void) {
    return (Lessons){g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL),
                     false};
}

void lessons_clear(Lessons *lessons) {
    g_hash_table_unref(lessons->changing);
    g_hash_table_unref(lessons->ranges);
    g_hash_table_unref(lessons->contents);
}

void trace_free(Trace *trace) {
    if (!trace) return;
    g_array_unref(trace->touches);
    g_array_unref(trace->meetings);
    g_array_unref(trace->arrivals);
    g_hash_table_unref(trace->loops);
    g_ptr_array_unref(trace->scenes);
    g_free(trace);
}
