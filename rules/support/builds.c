#include "rules/support/builds.h"

#include "analyzer/cuda/calls.h"
#include "analyzer/ir/query.h"

#include <string.h>

typedef struct {
    GHashTable *callable; // The interned names that may stand before `(` without being macros.
    int branches;
} Inventory;

static void take_inventory(const IrNode *node, void *context) {
    Inventory *inventory = context;
    inventory->branches += node->kind == IR_IF;
    if (node->kind != IR_CALL) return;
    const char *colon = strrchr(node->function->name, ':');
    g_hash_table_add(inventory->callable, (char *)g_intern_string(colon ? colon + 1 : node->function->name));
}

bool is_same_in_every_build(const WrittenFunction *function) {
    static const char NO_MACROS[] =
        "if for while return else sizeof alignas __align__ int unsigned float double size_t";
    if (!function || span_length(function->body) > LONGEST_FIXED_TOKENS) return false;
    g_autoptr(GHashTable) callable = g_hash_table_new(NULL, NULL);
    Inventory inventory = {.callable = callable};
    ir_walk(function->function->body, take_inventory, &inventory);
    for (const Token *at = function->body.first; at < function->body.end; at++) {
        inventory.branches -= token_is(at, "if ? && ||");
        if (*at->text == '#' && !token_is(at, "#pragma")) return false;
        if (token_is_name(at) && token_is(at + 1, "(") && !token_is(at, NO_MACROS) &&
            !token_is(at - 1, ". -> ::") && !g_hash_table_contains(function->declared, at->text) &&
            !g_hash_table_contains(callable, at->text) && !call_model_find(at->text))
            return false;
    }
    return inventory.branches >= 0;
}
