// device-alloc-in-loop and device-heap-exhausted: allocates as the witness does until the heap returns null.
#include "driver/confirm/generator.h"
#include "driver/confirm/probes.h"

#define MAX_HEAP_BYTES (32 * MIB)
#define MAX_KERNEL_HEAP_BYTES (4096 * MIB)
#define MAX_LIVE_BYTES (128 * MIB)
#define BLOCK_OVERHEAD 128   // More than the heap spends on keeping one block.
#define LEAST_BLOCK_BYTES 64 // Less than the heap spends on its smallest block.
#define MAX_FREED_BLOCKS (INT64_C(1) << 18)
#define MAX_LAUNCHES 1000

static const char code[] = R"cuda(
struct Tally { unsigned long long blocks, nulls; };

__global__ void allocate(volatile Tally *tally, long long rounds, bool frees) {
    if (blockIdx.x * blockDim.x + threadIdx.x >= kThreads) return;
    for (long long round = 0; round < rounds && !tally->nulls; round++) {
        Element *block = take();
        atomicAdd((unsigned long long *)(block ? &tally->blocks : &tally->nulls), 1);
        if (round == 0 && kLaunches == 1) pause_ms(20); // Stands for the work done while the block is held.
        if (frees) give_back(block);
    }
}

int main() {
    bool frees = kFixed || kFreed;
    SETUP(cudaDeviceSetLimit(cudaLimitMallocHeapSize, kFixed ? kEnoughHeap : kHeap));
    Tally *tally = zeroed<Tally>();
    for (long long launch = 0; launch < (frees ? 1 : kLaunches); launch++)
        allocate<<<(kThreads + 127) / 128, 128>>>(tally, frees ? kRoundsIfFreed : kRounds, frees);
    SETUP(wait_for_gpu());
    Tally result = fetch(tally);
    if (result.nulls) symptom("the heap returned null after %llu blocks of %lld bytes", result.blocks, kBytes);
    clean("all %llu allocations of %lld bytes succeeded", result.blocks, kBytes);
}
)cuda";

typedef struct {
    int64_t bytes, threads, rounds, launches, heap;
} Demand;

static void halve_largest(Demand *demand) {
    int64_t *largest = demand->threads > demand->bytes ? &demand->threads : &demand->bytes;
    if (demand->rounds > *largest) largest = &demand->rounds;
    *largest = (*largest + 1) / 2;
}

// Shrinks the heap and the demand together, then a demand that is far over the heap on its own.
static Demand scale_down(Demand demand) {
    if (demand.launches > MAX_LAUNCHES) {
        demand.rounds *= (demand.launches + MAX_LAUNCHES - 1) / MAX_LAUNCHES;
        demand.launches = MAX_LAUNCHES;
    }
    for (; demand.heap > MAX_HEAP_BYTES; demand.heap /= 2) halve_largest(&demand);
    while (demand.threads > MAX_LIVE_BYTES / (demand.bytes + BLOCK_OVERHEAD)) {
        int64_t *larger = demand.threads > 1 ? &demand.threads : &demand.bytes;
        *larger /= 2;
    }
    return demand;
}

static Demand demand_of(const Program *program, const json_t *witness) {
    int64_t usual_rounds = program->finding->rule == RULE_device_alloc_in_loop ? 10000 : 1;
    return (Demand){
        .bytes = witness_number(witness, "bytes", 256, 1, INT64_C(1) << 40),
        .threads = witness_number(witness, "threads", 128, 1, INT32_MAX),
        .rounds = witness_number(witness, "rounds", usual_rounds, 1, INT32_MAX),
        .launches = witness_number(witness, "launches", 1, 1, INT32_MAX),
        .heap = witness_size(witness, "heap_bytes", 8 * MIB),
    };
}

static void pattern(Program *program, const json_t *witness) {
    Demand demand = scale_down(demand_of(program, witness));
    program->code = code;
    program->symptom = "an allocation on the device returns null";
    program->control = "each block is freed after its use, and the heap holds one for every thread";
    program_number(program, "kThreads", demand.threads);
    program_number(program, "kRounds", demand.rounds);
    program_number(program, "kRoundsIfFreed", CLAMP(MAX_FREED_BLOCKS / demand.threads, 1, demand.rounds));
    program_number(program, "kLaunches", demand.launches);
    program_flag(program, "kFreed", witness_flag(witness, "freed", false));
    program_number(program, "kHeap", demand.heap);
    program_number(program, "kEnoughHeap",
                   (8 * MIB) + (3 * demand.threads * (demand.bytes + BLOCK_OVERHEAD)));
    calls_device_heap(program, witness, demand.bytes);
}

static const char count_blocks[] = R"cuda(
__device__ unsigned long long blocks;
__device__ void before_allocation() {}
__device__ void after_allocation(void *block) {
    if (!block) caught(*(volatile unsigned long long *)&blocks);
    if (atomicAdd(&blocks, 1) == kEnoughBlocks && kFixed) caught(kEnoughBlocks, true);
}
)cuda";

// The heap is slow, so the control ends once it has given more than the witness's heap could hold.
static const char judge_catch[] =
    R"cuda(if (seen->is_complete && seen->b) clean("the flagged allocation gave %lld blocks", seen->a);
        if (seen->is_complete) symptom("the flagged allocation returned null after %lld blocks", seen->a);)cuda";

static const char launch_repeatedly[] = R"cuda(for (int run = 0; run < kLaunches; run++) launch(run);
    require_reached();
    unsigned long long count;
    SETUP(cudaMemcpyFromSymbol(&count, blocks, sizeof count));
    clean("the flagged allocation gave all %llu blocks", count);)cuda";

static void kernel(Program *program, const json_t *witness) {
    const Demand demand = demand_of(program, witness);
    const bool is_freed = witness_flag(witness, "freed", false);
    const double live_bytes = is_freed ? (double)(demand.bytes + BLOCK_OVERHEAD) * (double)demand.threads : 0;
    const double enough = (2 * live_bytes) + (4 * (double)(demand.heap + demand.bytes));
    program->symptom = "the flagged allocation returns null";
    program->control = "the heap is larger";
    program->extent = EXTENT_WHOLE;
    // What was left on the heap may have come from other kernels.
    program->clean_is_open = demand.launches > 1;
    if (!probe_allocation(program, program->finding->range, count_blocks, ""))
        program->refusal = "a macro or a library hides the allocation";
    program_number(program, "kLaunches", MIN(demand.launches, 100 * (int64_t)MAX_LAUNCHES));
    program_number(program, "kHeap", demand.heap);
    program_number(program, "kEnoughHeap",
                   (int64_t)CLAMP(enough, (double)(256 * MIB), (double)(2 * MAX_KERNEL_HEAP_BYTES)));
    program_slot(program, "at_start",
                 "SETUP(cudaDeviceSetLimit(cudaLimitMallocHeapSize, kFixed ? kEnoughHeap : kHeap));\n    "
                 "connect_probes();");
    program_number(program, "kEnoughBlocks",
                   is_freed ? -1 : (demand.heap / MAX(demand.bytes, LEAST_BLOCK_BYTES)) + 1);
    program_slot(program, "after_launch", judge_catch);
    program_slot(program, "examine", launch_repeatedly);
    if (demand.heap > MAX_KERNEL_HEAP_BYTES) program->refusal = "its heap is over 4 GiB";
}

const Generator device_alloc_in_loop_generator = {.pattern = pattern, .kernel = kernel};
const Generator device_heap_exhausted_generator = {.pattern = pattern, .kernel = kernel};
