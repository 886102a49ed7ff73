// Names and arguments follow cuda_pipeline_primitives.h, cuda_awbarrier_primitives.h, mma.h,
// cooperative_groups/memcpy_async.h and libcu++.
#include "analyzer/device/execute/async_calls.h"

#include "analyzer/device/execute/barriers.h"
#include "analyzer/device/execute/flights.h"
#include "analyzer/device/execute/groups.h"
#include "analyzer/device/execute/matrices.h"
#include "analyzer/device/execute/registers.h"

#include <string.h>

// A pipeline's object is the thread's own. Here it holds how many groups are yet to be waited for, or the
// address of the block's state.
enum { MAX_CALL_ARGUMENTS = 12, STAGE_BYTES = 16 };
static const IrType COUNTER = {.kind = TYPE_INTEGER, .name = "unsigned char", .size = 1};

// Without the tags that choose among cuda::ptx's overloads. A template's count of groups comes last.
typedef struct {
    Execution *execution;
    Machine *machine;
    const IrNode *node;
    Value at[MAX_CALL_ARGUMENTS];
    const IrType *types[MAX_CALL_ARGUMENTS];
    uint32_t count;
    Value result;
} Call;

static Value exactly(int64_t number) {
    return value_uniform(scalar_exact(number));
}

static bool points_to(const IrType *type, const char *part) {
    return type->kind == TYPE_POINTER && strstr(type->element->name, part);
}

static bool is_named(const Call *call, const char *part) {
    return strstr(call->node->function->name, part);
}

// cuda::aligned_size_t holds the count, and promises an alignment.
static Value size_at(const Call *call, uint32_t position, int64_t *alignment) {
    const IrType *type = call->types[position];
    if (type->kind != TYPE_POINTER) return call->at[position];
    const char *promise = strstr(type->element->name, "aligned_size_t<");
    if (!promise) return machine_opaque(call->machine);
    const Scalar promised = scalar_exact(g_ascii_strtoll(strchr(promise, '<') + 1, NULL, 10));
    *alignment = MAX(*alignment, alignment_for_size(promised));
    return machine_keep(call->machine, machine_load(call->machine, call->node, call->at[position], &IR_SIZE));
}

static bool primitive_copy(Call *call) {
    const Value read_bytes =
        call->count > 3 ? machine_binary(call->machine, OP_SUBTRACT, &IR_LONG, call->at[2], call->at[3])
                        : call->at[2];
    start_copy(call->execution, call->node,
               &(AsyncCopy){.to = call->at[0],
                            .from = call->at[1],
                            .bytes = call->at[2],
                            .read_bytes = &read_bytes,
                            .alignment = alignment_for_size(machine_first(call->machine, call->at[2])),
                            .kind = FLIGHT_IN_GROUP});
    return true;
}

// cuda::memcpy_async([group,] to, from, bytes, pipeline or barrier)
static bool library_copy(Call *call) {
    const uint32_t to = call->count - 4;
    const uint32_t last = call->count - 1;
    if (to > 1 || points_to(call->types[to], "annotated_ptr") ||
        points_to(call->types[to + 1], "annotated_ptr"))
        return false;
    AsyncCopy copy = {.to = call->at[to],
                      .from = call->at[to + 1],
                      .alignment = 1,
                      .is_joint = to,
                      .kind = points_to(call->types[last], "pipeline<") ? FLIGHT_IN_GROUP : FLIGHT_ON_BARRIER,
                      .barrier = &call->at[last]};
    copy.bytes = size_at(call, to + 2, &copy.alignment);
    start_copy(call->execution, call->node, &copy);
    return true;
}

// memcpy_async(group, to, from, bytes), or (group, to, count, from, count) in elements. Each is a group of
// its own.
static bool group_copy(Call *call) {
    const bool counts_elements = call->count == 5;
    if (call->count > 5 || call->types[1]->kind != TYPE_POINTER) return false;
    AsyncCopy copy = {.to = call->at[1],
                      .from = call->at[2 + counts_elements],
                      .alignment = 1,
                      .kind = FLIGHT_IN_GROUP,
                      .is_joint = true};
    copy.bytes = size_at(call, call->count - 1, &copy.alignment);
    if (counts_elements) {
        const Value room = size_at(call, 2, &copy.alignment);
        copy.bytes = machine_binary(call->machine, OP_MULTIPLY, &IR_SIZE,
                                    machine_binary(call->machine, OP_MINIMUM, &IR_SIZE, room, copy.bytes),
                                    exactly(call->types[1]->element->size));
    }
    start_copy(call->execution, call->node, &copy);
    commit_copies(call->execution, FLIGHT_IN_GROUP);
    return true;
}

// (to, from, bytes[, barrier])
static bool bulk_copy(Call *call) {
    AsyncCopy copy = {.to = call->at[0],
                      .from = call->at[1],
                      .alignment = BULK_ALIGNMENT,
                      .kind = call->count > 3 ? FLIGHT_ON_BARRIER : FLIGHT_IN_BULK_GROUP,
                      .reduces = is_named(call, "reduce"),
                      .barrier = &call->at[3],
                      .counts_bytes = true};
    copy.bytes = size_at(call, 2, &copy.alignment);
    start_copy(call->execution, call->node, &copy);
    return true;
}

// (to, map, coordinates..., barrier) or (map, coordinates..., from)
static bool tensor_copy(Call *call) {
    const Region *first =
        memory_region(call->machine->memory, machine_first(call->machine, call->at[0]).region);
    const Value *last = &call->at[call->count - 1];
    const bool loads = (first && first->space == SPACE_SHARED) || is_named(call, "to_shared");
    start_tensor_copy(call->execution, call->node, loads ? call->at[0] : *last, loads ? last : NULL);
    return true;
}

static bool commit(Call *call) {
    commit_copies(call->execution, is_named(call, "bulk") ? FLIGHT_IN_BULK_GROUP : FLIGHT_IN_GROUP);
    return true;
}

static bool wait_prior(Call *call) {
    const WaitKind bulk_kind = is_named(call, "_read") ? WAIT_FOR_BULK_SOURCES : WAIT_FOR_BULK_GROUPS;
    await_groups(call->execution, is_named(call, "bulk") ? bulk_kind : WAIT_FOR_GROUPS,
                 call->at[call->count - 1]);
    if (points_to(call->types[0], "pipeline<"))
        machine_store(call->machine, call->node, call->at[0], &COUNTER, call->at[call->count - 1]);
    return true;
}

static bool group_wait(Call *call) {
    if (call->types[call->count - 1]->kind == TYPE_POINTER) return false;
    await_groups(call->execution, WAIT_FOR_GROUPS, call->count > 1 ? call->at[call->count - 1] : exactly(0));
    synchronise_group(call->execution, call->node, call->at[0]);
    return true;
}

// make_pipeline(), or make_pipeline(group, state, ...), which the group meets at. The result's address is
// last.
static bool make_pipeline(Call *call) {
    const Value pipeline = call->at[call->count - 1];
    if (call->count == 1) {
        machine_store(call->machine, call->node, pipeline, &COUNTER, exactly(0));
        return true;
    }
    if (call->count < 3 || call->types[1]->kind != TYPE_POINTER) return false;
    if (machine_is_uniform(call->machine, &call->at[1]))
        stages_init(call->execution, machine_first(call->machine, call->at[1]),
                    call->types[1]->element->size / STAGE_BYTES);
    machine_store(call->machine, call->node, pipeline, &IR_ADDRESS, call->at[1]);
    synchronise_group(call->execution, call->node, call->at[0]);
    return true;
}

// A count that is unknown leaves no group in flight.
static void step_alone(const Call *call, StageStep step) {
    if (step != STAGE_COMMIT && step != STAGE_WAIT) return;
    Machine *machine = call->machine;
    const Value before = machine_load(machine, call->node, call->at[0], &COUNTER);
    const Value after = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) {
        const Scalar *count = value_at(&before, lane);
        after.lanes[lane] = scalar_exact(
            count->certainty == UNKNOWN ? 0 : MAX(count->number + (step == STAGE_COMMIT ? 1 : -1), 0));
    }
    if (step == STAGE_COMMIT)
        commit_copies(call->execution, FLIGHT_IN_GROUP);
    else
        await_groups(call->execution, WAIT_FOR_GROUPS, after);
    machine_store(machine, call->node, call->at[0], &COUNTER, after);
}

static bool pipeline_step(Call *call) {
    StageStep step = is_named(call, "acquire") ? STAGE_ACQUIRE : STAGE_WAIT;
    if (is_named(call, "commit")) step = STAGE_COMMIT;
    if (is_named(call, "release")) step = STAGE_RELEASE;
    if (points_to(call->types[0], "thread_scope_thread")) {
        step_alone(call, step);
        return true;
    }
    const Value state = machine_load(call->machine, call->node, call->at[0], &IR_ADDRESS);
    const Phase phase = stages_step(call->execution, call->node, machine_first(call->machine, state), step);
    if (step == STAGE_COMMIT) tie_copies(call->execution, phase);
    return true;
}

static bool track(Call *call) {
    const Value barrier = call->at[call->count - 1];
    tie_copies_to_barrier(call->execution, call->node, barrier);
    if (is_named(call, "noinc")) mbarrier_arrive(call->execution, call->node, barrier, exactly(1), false);
    return true;
}

// A barrier with a completion function, or in global memory, is not followed.
static bool is_plain_barrier(const Call *call) {
    const Region *region =
        memory_region(call->machine->memory, machine_first(call->machine, call->at[0]).region);
    return region && region->space == SPACE_SHARED && call->types[0]->kind == TYPE_POINTER &&
           call->types[0]->element->size == IR_SIZE.size;
}

static bool barrier_init(Call *call) {
    if (!is_plain_barrier(call)) return false;
    mbarrier_init(call->execution, call->node, call->at[0], call->at[1]);
    return true;
}

static bool arrive(Call *call) {
    mbarrier_arrive(call->execution, call->node, call->at[0], call->count > 1 ? call->at[1] : exactly(1),
                    is_named(call, "drop"));
    call->result = machine_opaque(call->machine);
    return is_plain_barrier(call);
}

static bool arrive_and_wait(Call *call) {
    mbarrier_arrive_and_wait(call->execution, call->node, call->at[0]);
    return is_plain_barrier(call);
}

static bool expect(Call *call) {
    mbarrier_expect(call->execution, call->node, call->at[0], call->at[call->count - 1]);
    if (!is_named(call, "arrive")) return true;
    call->count--;
    return arrive(call);
}

static bool barrier_wait(Call *call) {
    mbarrier_wait(call->execution, call->node, call->at[0], is_named(call, "parity") ? &call->at[1] : NULL);
    return is_plain_barrier(call);
}

static bool same_address(Call *call) {
    call->result = call->at[0];
    return true;
}

static bool elect(Call *call) {
    call->result = elect_lanes(call->machine);
    return true;
}

static bool read_register(Call *call) {
    return special_register(call->execution, strstr(call->node->function->name, "sreg_") + strlen("sreg_"),
                            &call->result);
}

static bool tile(Call *call) {
    return execute_tile_call(call->execution, call->node, call->at, is_named(call, "store"));
}

static bool nothing(G_GNUC_UNUSED Call *call) {
    return true;
}

typedef struct {
    const char *name; // One that ends in '*' is a prefix.
    uint32_t least_arguments;
    bool (*run)(Call *call);
} Row;

// The first row that matches counts.
static const Row ROWS[] = {
    {"__pipeline_memcpy_async", 3, primitive_copy},
    {"__pipeline_commit", 0, commit},
    {"__pipeline_wait_prior", 1, wait_prior},
    {"__pipeline_arrive_on", 1, track},
    {"__mbarrier_init", 2, barrier_init},
    {"__mbarrier_inval", 0, nothing},
    {"__mbarrier_arrive*", 1, arrive},
    {"__mbarrier_test_wait*", 2, barrier_wait},
    {"__mbarrier_try_wait*", 2, barrier_wait},
    {"__nvvm_read_ptx_sreg_*", 0, read_register},
    {"__nvvm_get_smem_pointer", 1, same_address},
    {"nvcuda::wmma::load_matrix_sync", 3, tile},
    {"nvcuda::wmma::store_matrix_sync", 3, tile},
    {"cooperative_groups::memcpy_async", 4, group_copy},
    {"cooperative_groups::wait", 1, group_wait},
    {"cooperative_groups::wait_prior", 2, group_wait},
    {"cuda::memcpy_async", 4, library_copy},
    {"cuda::make_pipeline", 1, make_pipeline},
    {"cuda::pipeline::producer_*", 1, pipeline_step},
    {"cuda::pipeline::consumer_*", 1, pipeline_step},
    {"cuda::pipeline::quit", 0, nothing},
    {"cuda::pipeline::~pipeline", 0, nothing},
    {"cuda::pipeline_shared_state::*", 0, nothing},
    {"cuda::pipeline_consumer_wait_prior", 2, wait_prior},
    {"cuda::pipeline_producer_commit", 2, track},
    {"cuda::init", 2, barrier_init},
    {"cuda::barrier::barrier", 2, barrier_init},
    {"cuda::barrier::~barrier", 0, nothing},
    {"cuda::barrier::arrive_and_wait", 1, arrive_and_wait},
    {"cuda::barrier::arrive*", 1, arrive},
    {"cuda::barrier::wait*", 2, barrier_wait},
    {"cuda::barrier::try_wait*", 2, barrier_wait},
    {"cuda::device::barrier_native_handle", 1, same_address},
    {"cuda::device::barrier_arrive_tx", 3, expect},
    {"cuda::device::barrier_expect_tx", 2, expect},
    {"cuda::device::memcpy_async_tx", 4, bulk_copy},
    {"cuda::ptx::mbarrier_init", 2, barrier_init},
    {"cuda::ptx::mbarrier_arrive_expect_tx", 2, expect},
    {"cuda::ptx::mbarrier_expect_tx", 2, expect},
    {"cuda::ptx::mbarrier_arrive*", 1, arrive},
    {"cuda::ptx::mbarrier_test_wait*", 2, barrier_wait},
    {"cuda::ptx::mbarrier_try_wait*", 2, barrier_wait},
    {"cuda::ptx::cp_async_mbarrier_arrive*", 1, track},
    {"cuda::ptx::cp_async_bulk", 3, bulk_copy},
    {"cuda::ptx::cp_reduce_async_bulk", 3, bulk_copy},
    {"cuda::ptx::cp_async_bulk_tensor*", 3, tensor_copy},
    {"cuda::ptx::cp_async_bulk_commit_group", 0, commit},
    {"cuda::ptx::cp_async_bulk_wait_group*", 1, wait_prior},
    {"cuda::ptx::fence_proxy*", 0, nothing},
    {"cuda::ptx::fence_mbarrier_init", 0, nothing},
    {"cuda::ptx::elect_sync", 0, elect},
    {"cuda::ptx::get_sreg_*", 0, read_register},
    {"cuda::device::experimental::cp_async_bulk_tensor*", 3, tensor_copy},
    {"cuda::device::experimental::cp_async_bulk_commit_group", 0, commit},
    {"cuda::device::experimental::cp_async_bulk_wait_group*", 1, wait_prior},
    {"cuda::device::experimental::cp_async_bulk_*", 3, bulk_copy},
    {"cuda::device::experimental::fence_proxy*", 0, nothing},
};

static const Row *row_named(const char *name) {
    for (const Row *row = ROWS; row < ROWS + G_N_ELEMENTS(ROWS); row++) {
        size_t same = 0;
        while (name[same] && name[same] == row->name[same]) same++;
        if (row->name[same] == '*' || row->name[same] == name[same]) return row;
    }
    return NULL;
}

bool execute_async_call(Execution *execution, const IrNode *node, const Value *operands, Value *result) {
    const Row *row = row_named(node->function->name);
    // A wait that isn't understood may still be the right one.
    if (!row && strstr(node->function->name, "wait")) forget_copies(execution);
    if (!row) return false;
    // A test of a phase is taken to succeed, since code goes on only when it has.
    Call call = {.execution = execution, .machine = execution->machine, .node = node, .result = exactly(1)};
    for (uint32_t i = 0; i < node->count && call.count < MAX_CALL_ARGUMENTS; i++) {
        if (points_to(node->children[i]->type, "integral_constant<")) continue;
        call.types[call.count] = node->children[i]->type;
        call.at[call.count++] = operands[i];
    }
    if (call.count < row->least_arguments || !row->run(&call)) {
        if (strstr(row->name, "wait")) forget_copies(execution);
        return false;
    }
    *result = call.result;
    return true;
}
