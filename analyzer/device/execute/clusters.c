#include "analyzer/device/execute/clusters.h"

#include "analyzer/device/execute/barriers.h"
#include "analyzer/device/execute/unseen.h"
#include "analyzer/device/execute/warps.h"
#include "analyzer/eval/operators.h"

#include <inttypes.h>
#include <string.h>

static bool is_known(const Execution *execution) {
    return execution->trial.fact->cluster[0];
}

static int64_t extent_of(const Execution *execution, int axis) {
    const int64_t *cluster = execution->trial.fact->cluster;
    return axis == ALL_AXES ? cluster[0] * cluster[1] * cluster[2] : cluster[axis];
}

Value cluster_size(const Execution *execution, int axis) {
    return value_uniform(is_known(execution) ? scalar_exact(extent_of(execution, axis))
                                             : scalar_unknown(hash_mix(g_str_hash("cluster size"), axis), 0));
}

static Scalar combine(IrOperator op, Scalar left, int64_t right) {
    const Scalar number = scalar_exact(right);
    return scalar_binary(op, &IR_UNSIGNED, &left, &number);
}

static Scalar rank_in(const Execution *execution, uint8_t block, int axis) {
    if (!is_known(execution)) return scalar_unknown(hash_mix(g_str_hash("rank") + block, axis), MARK_BLOCK);
    if (axis != ALL_AXES)
        return combine(OP_REMAINDER, execution->trial.block_index[block][axis], extent_of(execution, axis));
    Scalar rank = scalar_exact(0);
    for (axis = 2; axis >= 0; axis--) {
        const Scalar outer = combine(OP_MULTIPLY, rank, extent_of(execution, axis));
        const Scalar inner = rank_in(execution, block, axis);
        rank = scalar_binary(OP_ADD, &IR_UNSIGNED, &outer, &inner);
    }
    return rank;
}

Value cluster_rank(const Execution *execution, int axis) {
    return value_uniform(rank_in(execution, execution->block_number, axis));
}

Value cluster_index(const Execution *execution, int axis) {
    const Value size = cluster_size(execution, axis);
    return value_uniform(scalar_binary(
        OP_DIVIDE, &IR_UNSIGNED, &execution->trial.block_index[execution->block_number][axis], &size.one));
}

int64_t rank_of_block(const Execution *execution, uint8_t block) {
    const Scalar rank = rank_in(execution, block, ALL_AXES);
    return rank.certainty == UNKNOWN ? -1 : rank.number;
}

static bool blocks_share_cluster(const Execution *execution) {
    for (int axis = 0; axis < 3; axis++)
        if (execution->trial.block_index[0][axis].number / extent_of(execution, axis) !=
            execution->trial.block_index[1][axis].number / extent_of(execution, axis))
            return false;
    return true;
}

void sync_cluster(Execution *execution, const IrNode *node) {
    execution_emit(execution, &(Event){.kind = EVENT_CLUSTER_SYNC, .node = node});
    if (!is_known(execution))
        pass_cluster_barrier(execution, node);
    else if (blocks_share_cluster(execution))
        pass_grid_barrier(execution, node);
    else
        pass_barrier(execution, node, BARRIER_WRITTEN);
    // The other blocks may have written to this one's arrays.
    if (extent_of(execution, ALL_AXES) != 1) touch_unseen(execution, NULL, UNSEEN_INDEX);
}

const Peer *peer_of(const Execution *execution, uint32_t region) {
    for (guint i = 0; execution->peers && i < execution->peers->len; i++)
        if (g_array_index(execution->peers, Peer, i).region == region)
            return &g_array_index(execution->peers, Peer, i);
    return NULL;
}

// A block beyond the cluster has no bytes at all.
static uint32_t add_peer(Execution *execution, const Region *own, int64_t rank) {
    const Buffer *buffer = &storage_area(&execution->storage, own->id)->buffer;
    Scalar size = buffer_is_dynamic_shared(buffer) ? execution_dynamic_bytes(execution).one : own->size;
    const bool is_absent = is_known(execution) && rank >= extent_of(execution, ALL_AXES);
    Region *region =
        memory_allocate(execution->machine->memory, SPACE_SHARED, is_absent ? scalar_exact(0) : size);
    g_autofree char *name = rank < 0 ? g_strdup_printf("another block's %s", own->provenance.name)
                                     : g_strdup_printf("%srank %" PRId64 "'s %s", is_absent ? "absent " : "",
                                                       rank, own->provenance.name);
    const IrType *element = own->provenance.variable->type;
    while (element->kind == TYPE_ARRAY) element = element->element;
    region->provenance = (Provenance){.name = arena_text(execution->trial.arena, name), .element = element};
    if (!execution->peers) execution->peers = g_array_new(false, false, sizeof(Peer));
    const Peer peer = {region->id, own->id, rank};
    g_array_append_val(execution->peers, peer);
    touch_unseen(execution, storage_area(&execution->storage, region->id), UNSEEN_INDEX);
    return region->id;
}

static uint32_t region_in(Execution *execution, const Region *own, int64_t rank) {
    if (rank >= 0 && rank == rank_of_block(execution, execution->block_number)) return own->id;
    for (guint i = 0; execution->peers && i < execution->peers->len; i++) {
        const Peer *peer = &g_array_index(execution->peers, Peer, i);
        if (peer->own == own->id && peer->rank == rank) return peer->region;
    }
    return add_peer(execution, own, rank);
}

Value map_to_rank(Execution *execution, Value address, Value rank) {
    enum { MAX_RANK_FOLLOWED = 64 };
    Machine *machine = execution->machine;
    const Scalar own_rank = cluster_rank(execution, ALL_AXES).one;
    const Value result = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) {
        Scalar *mapped = &result.lanes[lane];
        *mapped = *value_at(&address, lane);
        const Scalar *target = value_at(&rank, lane);
        const Peer *peer = peer_of(execution, mapped->region);
        const Region *own = memory_region(machine->memory, peer ? peer->own : mapped->region);
        if (!own || own->space != SPACE_SHARED || !own->provenance.variable) return machine_opaque(machine);
        const bool is_placed = target->certainty != UNKNOWN && !(target->marks & MARK_GUESS);
        const int64_t number = is_placed ? (int64_t)MIN((uint32_t)target->number, MAX_RANK_FOLLOWED) : -1;
        mapped->region = scalar_same(target, &own_rank) ? own->id : region_in(execution, own, number);
        // Equal offsets in blocks that aren't known are not known to meet.
        if (!is_placed && mapped->region != own->id)
            mapped->marks |= MARK_OPAQUE | (target->marks & MARK_DATA);
    }
    return result;
}

static Value threads_in(const Execution *execution, Value blocks) {
    return machine_binary(execution->machine, OP_MULTIPLY, &IR_UNSIGNED, blocks,
                          value_uniform(scalar_exact(execution->machine->width)));
}

static void store_axes(Execution *execution, const IrNode *node, Value into,
                       Value (*of)(const Execution *, int)) {
    Machine *machine = execution->machine;
    for (int axis = 0; axis < 3; axis++)
        machine_store(machine, node, machine_offset(machine, into, axis * IR_UNSIGNED.size), &IR_UNSIGNED,
                      of(execution, axis));
}

static bool is_one_of(const char *name, const char *method, const char *intrinsic) {
    return g_str_equal(name, method) || g_str_equal(name, intrinsic);
}

// An arrival orders nothing until the wait, which stands for both.
static bool run_named(Execution *execution, const IrNode *node, const char *name, const Value *end,
                      Value *result) {
    Machine *machine = execution->machine;
    if (is_one_of(name, "sync", "barrier_wait") ||
        is_one_of(name, "__cluster_barrier_wait", "barrier_cluster_wait"))
        sync_cluster(execution, node);
    else if (is_one_of(name, "block_rank", "__clusterRelativeBlockRank"))
        *result = cluster_rank(execution, ALL_AXES);
    else if (is_one_of(name, "num_blocks", "__clusterSizeInBlocks"))
        *result = cluster_size(execution, ALL_AXES);
    else if (is_one_of(name, "num_threads", "size"))
        *result = threads_in(execution, cluster_size(execution, ALL_AXES));
    else if (g_str_equal(name, "thread_rank"))
        *result = machine_binary(machine, OP_ADD, &IR_UNSIGNED,
                                 threads_in(execution, cluster_rank(execution, ALL_AXES)),
                                 lane_numbers(machine, 1, machine->width));
    else if (is_one_of(name, "dim_blocks", "__clusterDim") && node->count)
        store_axes(execution, node, end[-1], cluster_size);
    else if (is_one_of(name, "block_index", "__clusterRelativeBlockIdx") && node->count)
        store_axes(execution, node, end[-1], cluster_rank);
    else if (is_one_of(name, "map_shared_rank", "__cluster_map_shared_rank") && node->count >= 2)
        *result = map_to_rank(execution, end[-2], end[-1]);
    else if (g_str_equal(name, "this_cluster"))
        *result = value_uniform(scalar_exact(GROUP_IS_CLUSTER));
    else
        return strstr(name, "_arrive");
    return true;
}

bool execute_cluster_call(Execution *execution, const IrNode *node, const Value *operands, Value *result) {
    const char *name = node->function->name;
    const bool is_of_groups = g_str_has_prefix(name, "cooperative_groups::");
    const bool takes_cluster = is_of_groups && node->count && node->children[0]->type->kind != TYPE_POINTER &&
                               scalar_is(machine_first(execution->machine, operands[0]), GROUP_IS_CLUSTER);
    if (!takes_cluster &&
        !((is_of_groups || g_str_has_prefix(name, "cuda::ptx::barrier_")) && strstr(name, "cluster")) &&
        !g_str_has_prefix(name, "__cluster"))
        return false;
    const char *last = strrchr(name, ':');
    *result = machine_opaque(execution->machine);
    return run_named(execution, node, last ? last + 1 : name, operands + node->count, result);
}
