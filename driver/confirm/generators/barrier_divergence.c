// barrier-divergence. The GPU releases the barrier once the other threads have exited, so it doesn't hang and
// synccheck is often silent. The programs count who arrives.
#include "driver/confirm/generator.h"
#include "driver/confirm/harness.h"
#include "driver/confirm/probes.h"

static const char code[] = R"cuda(
__global__ void meet(int *arrived) {
    if (kFixed || thread_rank() < kArriving) *arrived = __syncthreads_count(1);
}

int main() {
    int *arrived = zeroed<int>(), threads = kBlock.x * kBlock.y * kBlock.z;
    meet<<<1, kBlock>>>(arrived);
    WATCH(wait_for_gpu());
    if (fetch(arrived) != threads) symptom("the barrier opened for %d of %d threads", fetch(arrived), threads);
    clean("all %d threads met at the barrier", threads);
}
)cuda";

// The absent block comes in the end, so that the GPU doesn't hang.
static const char grid_code[] = R"cuda(
#include <cooperative_groups.h>

__global__ void meet(volatile int *passed, int *seen) {
    if (kFixed || blockIdx.x == 0) cooperative_groups::this_grid().sync();
    if (blockIdx.x == 0) { *passed = 1; return; }
    pause_ms(200);
    *seen = *passed;
    if (!kFixed) cooperative_groups::this_grid().sync();
}

int main() {
    int *passed = zeroed<int>(), *seen = zeroed<int>();
    void *arguments[] = {&passed, &seen};
    SETUP(cudaLaunchCooperativeKernel((void *)meet, 2, 32, arguments));
    SETUP(wait_for_gpu());
    if (!fetch(seen)) symptom("one block was held at the barrier for as long as the other stayed away");
    clean("both blocks passed the barrier");
}
)cuda";

static const char count_arrivals[] = R"cuda(
__device__ unsigned arrivals[1024];

__device__ void arrive(int line) {
    bool watched = blockIdx.x == kWatched.x && blockIdx.y == kWatched.y && blockIdx.z == kWatched.z;
    if (is_flagged(line) && (kFixed || watched)) arrivals[thread_rank()]++;
}
)cuda";

static const char compare_arrivals[] = R"cuda(for (int run = 0; run < ${fills}; run++) {
        launch(run);
        unsigned counts[1024];
        SETUP(cudaMemcpyFromSymbol(counts, arrivals, sizeof counts));
        if (!kFixed && run == ${fills} - 1 && !*std::max_element(counts, counts + 1024)) END(2, "failed: no thread of the block was seen at the flagged barrier");
        for (unsigned thread = 1; !kFixed && thread < kBlock.x * kBlock.y * kBlock.z; thread++)
            if (counts[thread] != counts[0])
                symptom("arrivals at the barrier: %u by thread 0, but %u by thread %u of its block", counts[0], counts[thread], thread);
    }
    clean("the threads of the block reached the barrier equally often");)cuda";

static void pattern(Program *program, const json_t *witness) {
    program->control = "the barrier is outside the condition";
    if (witness_field(witness, "absent_block")) {
        program->code = grid_code;
        program->symptom = "the grid's barrier stays shut";
        return;
    }
    Dim3 block = witness_block(witness);
    int64_t threads = dim3_volume(block);
    program->code = code;
    program->symptom = "the barrier opens without the whole block";
    program_dim3(program, "kBlock", block);
    program_number(program, "kArriving", witness_number(witness, "arriving", threads / 2, 1, threads));
}

static void probe_other_spelling(Program *program) {
    const SourceRange range = program->finding->range;
    const Span call = probe_span(program, range);
    if (!span_find(call, "sync arrive_and_wait __syncthreads_count __syncthreads_and __syncthreads_or "
                         "Sum Reduce InclusiveSum ExclusiveSum InclusiveScan ExclusiveScan Load Store Sort"))
        return;
    probe_before(program, range.file, call.first, "(harness::arrive(__LINE__), ");
    probe_after(program, range.file, call.end - 1, ")");
}

static void kernel(Program *program, const json_t *witness) {
    if (witness_field(witness, "absent_block")) {
        program->refusal = "it would hang";
        return;
    }
    program->symptom = "threads of one block reach the flagged barrier a different number of times";
    harness_control_alone(program);
    program->clean_is_open = !witness_field(witness, "arriving"); // It is up to the data.
    harness_flagged_lines(program);
    if (program->clean_is_open) harness_try_other_data(program);
    probe_other_spelling(program);
    program_dim3(program, "kWatched", witness_dim3(witness, "block", (Dim3){0, 0, 0}));
    program_slot(program, "tools", count_arrivals);
    program_slot(program, "examine", compare_arrivals);
    harness_interpose(program, "__syncthreads()", "(harness::arrive(__LINE__), __syncthreads())");
}

const Generator barrier_divergence_generator = {.pattern = pattern, .kernel = kernel};
