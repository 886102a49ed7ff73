#include "analyzer/device/execute/libraries.h"

#include "analyzer/device/execute/barriers.h"
#include "analyzer/device/execute/unseen.h"

#include <string.h>

static bool matches_any(const char *name, const char *const *patterns) {
    for (; *patterns; patterns++)
        if (g_pattern_match_simple(*patterns, name)) return true;
    return false;
}

static bool has_thread_scope(const IrNode *node) {
    bool found = strstr(node->function->result->name, "thread_scope_thread");
    for (uint32_t i = 0; i < node->count; i++) {
        const IrType *type = node->children[i]->type;
        found |= type->kind == TYPE_POINTER && strstr(type->element->name, "thread_scope_thread");
    }
    return found;
}

bool execute_library_call(Execution *execution, const IrNode *node, const Value *operands) {
    static const char *const WARP_WIDE[] = {"cub::Warp*",           "__shfl*", "__any", "__all", "__ballot",
                                            "nvcuda::wmma::*_sync", NULL};
    static const char *const BLOCK_WIDE[] = {"cub::*SYNC*",
                                             "cub::*Barrier*",
                                             "cooperative_groups::*",
                                             "cuda::*barrier*",
                                             "cuda::*pipeline*",
                                             "cuda::memcpy_async*",
                                             "cuda::ptx::*",
                                             "cuda::device::*",
                                             "cuda::*semaphore*",
                                             "cuda::*latch*",
                                             "__*bar*",
                                             "__pipeline*",
                                             NULL};
    const IrFunction *function = node->function;
    const char *name = function->name;
    if (function->is_constructor || has_thread_scope(node)) return false;
    // A group's functions that give a result only ask about the group.
    const bool asks_group = g_str_has_prefix(name, "cooperative_groups::") &&
                            function->result->kind != TYPE_VOID && !strstr(name, "barrier");
    if (asks_group || matches_any(name, WARP_WIDE)) {
        sync_warps(execution);
    } else if (g_str_has_prefix(name, "cub::Block")) {
        pass_barrier(execution, node, BARRIER_POSSIBLE);
    } else if (matches_any(name, BLOCK_WIDE)) {
        pass_unknown_sync(execution, node);
    } else {
        return false;
    }
    if (escape_operands(execution, node, operands))
        note_unknown_code(execution, node, GAP_LIBRARY_CALL, name);
    return true;
}
