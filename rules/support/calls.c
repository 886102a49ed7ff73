// Helpers for the rules on runtime calls.
#include "analyzer/ir/query.h"
#include "rules/support/families.h"

bool misuses_symbol(const BufferUse *use) {
    return use->is_no_symbol || (use->buffer.provenance.variable && space_is_device(use->buffer.space) &&
                                 (use->is_symbol_pointer || !use->is_symbol_operand));
}

// A macro may stand for another allocator in another build.
static bool is_spelled_out(Written *written, const IrNode *allocation) {
    const Span span = written_span(written, allocation->range);
    if (!span_length(span)) return false;
    if (allocation->kind == IR_NEW) return token_is(span.first, "new");
    const Token *name = token_is(span.first, "std") ? span.first + 2 : span.first;
    return allocation->kind == IR_CALL && name < span.end &&
           g_str_has_suffix(allocation->function->name, name->text);
}

bool memory_kind_is_settled(Written *written, const IrNode *call, uint32_t position, const Buffer *buffer) {
    const WrittenFunction *caller = written_caller(written, call);
    const IrNode *pointer = ir_without_conversions(call->children[position]);
    while (pointer->kind == IR_INDEX || pointer->kind == IR_FIELD)
        pointer = ir_without_conversions(pointer->children[0]);
    const bool is_derived = (pointer->kind == IR_LOAD || pointer->kind == IR_CALL) && pointer->count > 0;
    const IrNode *address = is_derived ? ir_without_conversions(pointer->children[0]) : pointer;
    if (!caller || address->kind != IR_VARIABLE ||
        span_find(written_span(written, call->range), "#if #ifdef #ifndef"))
        return false;
    const IrVariable *variable = address->variable;
    if (!written_token(written, address->range, variable->name) ||
        g_hash_table_contains(caller->unseen, g_intern_string(variable->name)))
        return false;
    if (!is_derived) return variable->storage == STORAGE_LOCAL || variable->storage == STORAGE_HOST;
    if (variable->type->library == LIBRARY_VECTOR) return buffer->space == SPACE_PAGEABLE;
    const IrNode *allocation = buffer->provenance.allocated.node;
    return pointer->kind == IR_LOAD && variable->type->kind == TYPE_POINTER && !variable->is_reference &&
           allocation && written_only_setter(caller, variable) == allocation &&
           is_spelled_out(written, allocation);
}
