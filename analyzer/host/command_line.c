// Follows the command line's text to the numbers that are parsed from it. Any value that the program's own
// checks let through is a fair one for these.
#include "analyzer/host/path.h"

#include <string.h>

bool function_parses_number(const IrFunction *function) {
    static const char *const PARSERS[] = {"atoi", "atol", "atoll", "strtol", "strtoll", "strtoul", "strtoull",
                                          "stoi", "stol", "stoll", "stoul",  "stoull",  NULL};
    const char *name = function->name;
    return g_strv_contains(PARSERS, g_str_has_prefix(name, "std::") ? name + strlen("std::") : name);
}

static bool is_command_line(const Region *region) {
    return region && region->usage && region->usage->is_command_line;
}

void command_line_mark(Path *path, Scalar pointer) {
    if (pointer.region) path_usage(path, path_region(path, pointer))->is_command_line = true;
}

void command_line_follow_load(Path *path, const Region *from, Scalar loaded) {
    const IrVariable *variable = from ? from->provenance.variable : NULL;
    // getopt leaves each option's text in the C library's `optarg`.
    if (is_command_line(from) ||
        (variable && !variable->is_defined && g_strcmp0(variable->link_name, "optarg") == 0))
        command_line_mark(path, loaded);
}

// Code out of sight may check a number, or work another out from it.
static void give_away(Path *path, Scalar operand) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    symbols_in(path->symbols, operand, found);
    const Region *region = path_region(path, operand);
    for (uint32_t i = 0; region && i < region->cell_count; i++)
        symbols_in(path->symbols, region->cells[i].value.one, found);
    for (guint i = 0; i < found->len; i++) {
        Symbol *symbol = found->pdata[i];
        if (symbol->source != SOURCE_GPU) symbol->source = SOURCE_GIVEN_AWAY;
    }
}

void command_line_enter_call(Path *path, const IrNode *call, const Value *operands) {
    if (call->kind == IR_CALL && call->function->is_library) return;
    for (uint32_t i = 0; i < call->count; i++) give_away(path, operands[i].one);
}

void command_line_leave_call(Path *path, const IrNode *call, const Value *operands, Scalar result) {
    if (call->kind != IR_CALL || !call->function->is_standard) return;
    bool is_given_text = false;
    for (uint32_t i = 0; i < call->count; i++)
        is_given_text |= is_command_line(path_region(path, operands[i].one));
    if (!is_given_text) return;
    if (call->function->is_constructor) command_line_mark(path, operands[0].one);
    command_line_mark(path, result);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    if (function_parses_number(call->function)) symbols_in(path->symbols, result, found);
    if (found->len) ((Symbol *)found->pdata[0])->source = SOURCE_TYPED_IN;
}
