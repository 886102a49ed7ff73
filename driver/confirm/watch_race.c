// One thread is held up just before its access, and says where that will be. If another then comes to the
// other access with the same address, nothing orders the two: a barrier, a lock or a flag would have kept it
// away.
#include "driver/confirm/harness.h"
#include "driver/confirm/probes.h"
#include "driver/confirm/watches.h"

#include <inttypes.h>

static const char rendezvous[] = R"cuda(
// Who may be held: at which access, and if `is_choosy` only the witness's thread, at `address` unless that is 0.
struct Turn { int site, holds_left; bool is_choosy; long long address; bool has_waited; };
__device__ Turn turn;
__device__ unsigned long long held_at;
__device__ volatile long long held_bytes;

__device__ long long block_rank() { return (blockIdx.z * (long long)gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }

__device__ bool may_hold(long long address) {
    dim3 block = turn.site ? kSecondBlock : kFirstBlock;
    if (*(volatile int *)&turn.holds_left <= 0 || *(volatile unsigned long long *)&held_at) return false;
    return !turn.is_choosy || (thread_rank() == (turn.site ? kSecondThread : kFirstThread) && blockIdx.x == block.x &&
                               blockIdx.y == block.y && blockIdx.z == block.z && (!turn.address || turn.address == address));
}

// A thread that arrives at the same time as the one to be held would be gone before that one is.
__device__ long long await_hold() {
    volatile bool &has_waited = turn.has_waited;
    for (long long end = clock64() + 500000; !has_waited && !*(volatile unsigned long long *)&held_at;)
        if (clock64() > end) has_waited = true;
    return *(volatile unsigned long long *)&held_at;
}

// `sites` has a bit for each of the two accesses that this is.
__device__ __noinline__ void arrive(int sites, long long address, long long bytes) {
    unsigned together = __activemask();
    bool is_shared = __isShared((void *)address), holds = false;
    long long key = is_shared ? 1LL << 62 | block_rank() << 24 | __cvta_generic_to_shared((void *)address) : address;
    bool is_common = is_shared || __isGlobal((void *)address);
    reached();
    if (is_common && sites >> turn.site & 1 && may_hold(address)) {
        held_bytes = bytes;
        __threadfence();
        holds = !atomicCAS(&held_at, 0, key);
    }
    __syncwarp(together);
    long long other = !holds && is_common && sites >> !turn.site & 1 ? await_hold() : 0;
    if (other && key < other + held_bytes && other < key + bytes)
        caught(thread_rank(), block_rank());
    __syncwarp(together);
    if (!holds) return;
    pause_ms(atomicSub(&turn.holds_left, 1) == kHolds ? 20 : 1);
    atomicExch(&held_at, 0);
    __threadfence();
}

template <class T> __host__ __device__ T &meet(int sites, T &element) {
    ON_DEVICE(arrive(sites, address_of(&element), sizeof element));
    return element;
}
)cuda";

static const char take_turn[] =
    R"cuda(Turn next = {run % 2, kHolds, run % 4 < 2, kFlagged < 0 || kOffset < 0 ? 0 : (long long)buffers[kFlagged] + kOffset};
        SETUP(cudaMemcpyToSymbol(turn, &next, sizeof next));)cuda";

static const char take_turns[] = R"cuda(for (int run = 0; run < (kFixed ? 1 : 24); run++) launch(run);
    require_reached();
    clean("no thread came to an address at which another was held");)cuda";

static void define_thread(Program *program, const char *thread, const char *block, const json_t *access,
                          Dim3 shape) {
    program_number(program, thread, witness_thread(access, "thread", shape, 0));
    const Dim3 index = witness_dim3(access, "block", (Dim3){0, 0, 0});
    program_define(program, "#define %s dim3(%" PRId64 ", %" PRId64 ", %" PRId64 ")", block, index.x, index.y,
                   index.z);
}

static bool probe_accesses(Program *program, const json_t *witness) {
    const json_t *first = witness_field(witness, "first"), *second = witness_field(witness, "second");
    const Target targets[2] = {probe_target(program, probe_related(program, 0), first),
                               probe_target(program, program->finding->range, second)};
    if (!span_length(targets[0].span) || !span_length(targets[1].span)) return false;
    const bool is_one_place =
        targets[0].span.first == targets[1].span.first && targets[0].span.end == targets[1].span.end;
    probe_wrap(program, targets[0], is_one_place ? "harness::meet(3, " : "harness::meet(1, ");
    if (!is_one_place) probe_wrap(program, targets[1], "harness::meet(2, ");

    program->symptom =
        "while one thread is held before its access, another makes the other access to that address";
    // A lane that is held up usually holds up its warp.
    program->clean_is_open =
        (!is_one_place && witness_flag(witness, "same_warp", false)) || !witness_field(first, "offset");
    program_number(program, "kHolds", 64);
    program_number(program, "kOffset", witness_number(first, "offset", -1, -1, INT64_MAX / 2));
    define_thread(program, "kFirstThread", "kFirstBlock", first, witness_block(witness));
    define_thread(program, "kSecondThread", "kSecondBlock", second, witness_block(witness));
    g_string_append(program->epilogue, "#undef kFirstBlock\n#undef kSecondBlock\n");
    probe_tools(program, rendezvous,
                "thread %lld of block %lld came to an address that another thread was about to use");
    program_slot(program, "seed", "run / 4 < 3 ? -(run / 4) : run / 4");
    program_slot(program, "before_launch", take_turn);
    program_slot(program, "examine", take_turns);
    return true;
}

static const char compare_launches[] = R"cuda(std::vector<char> first(kBuffers * kBytes), seen = first;
    for (int run = 0; run < 50; run++) {
        launch(run);
        for (int i = 0; i < kBuffers; i++)
            if (kOffset + kBytes <= kStores[i].bytes)
                SETUP(cudaMemcpy(&seen[i * kBytes], buffers[i] + kOffset, kBytes, cudaMemcpyDefault));
        if (run == 0) first = seen;
        if (seen != first) symptom("launches 1 and %d had the same input, and left different values at byte %lld", run + 1, kOffset);
    }
    clean("50 launches left the same value at byte %lld", kOffset);)cuda";

void watch_race(Program *program, const json_t *witness) {
    if (witness_field(witness, "other_party")) {
        program->refusal = "the other access is not made by this launch's threads";
        return;
    }
    // Two atomics do meet. Whether one is lost is up to the hardware, which the pattern asks.
    if (witness_is(witness, "first.access", "atomic") && witness_is(witness, "second.access", "atomic")) {
        program->refusal = "a probe can't tell an atomic's scope";
        return;
    }
    if (witness_field(witness, "cluster_problem")) {
        program->refusal = "the harness launches no clusters";
        return;
    }
    harness_control_alone(program);
    const bool is_shared = program->finding->rule == RULE_shared_race;
    // racecheck lets a race between an atomic and a plain access pass, and sees none in global memory.
    const bool suits_racecheck = is_shared && !witness_is(witness, "first.access", "atomic") &&
                                 !witness_is(witness, "second.access", "atomic");
    if (!suits_racecheck && probe_accesses(program, witness)) return;

    program->clean_is_open = !suits_racecheck || !witness_field(witness, "first.offset");
    if (is_shared) {
        program->symptom = "racecheck reports a hazard on the flagged lines";
        program->sanitizer = SANITIZER_RACECHECK;
        harness_try_other_data(program);
        return;
    }
    program->symptom = "launches with the same input leave different values at the flagged address";
    program_number(program, "kOffset", witness_size(witness, "first.offset", 0));
    program_number(program, "kBytes", witness_number(witness, "first.bytes", 4, 1, KIB));
    program_slot(program, "examine", compare_launches);
}
