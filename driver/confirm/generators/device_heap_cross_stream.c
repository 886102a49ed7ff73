// device-heap-cross-stream: one stream allocates and slowly fills a block, and another reads it, with the
// witness's streams, ordering and route.
#include "driver/confirm/generator.h"
#include "driver/confirm/harness.h"
#include "driver/confirm/probes.h"

static const char code[] = R"cuda(
__device__ Element *published;

__global__ void allocate(Element **handle) {
    Element *block = take();
    if (!block) __trap();
    block[kCount - 1] = 0;
    *handle = published = block;
}

__global__ void produce(Element **handle) {
    pause_ms(100);
    (*handle)[kCount - 1] = 42;
}

__global__ void consume(Element **handle, Element *argument, int *seen) {
    Element *block = ${route};
    *seen = block ? block[kCount - 1] : -1;
}

__global__ void other_work() {}

int main() {
    cudaStream_t producer = ${producer}, consumer = kFixed ? producer : ${consumer};
    Element **handle = zeroed<Element *>(), *argument = nullptr;
    int *seen = zeroed<int>();
    cudaFuncAttributes loaded; // Loading a kernel at its first launch could order the streams by accident.
    SETUP(cudaFuncGetAttributes(&loaded, produce));
    SETUP(cudaFuncGetAttributes(&loaded, consume));

    allocate<<<1, 1, 0, producer>>>(handle);${copy_pointer}
    produce<<<1, 1, 0, producer>>>(handle);
    ${ordering}
    consume<<<1, 1, 0, consumer>>>(handle, argument, seen);
    WATCH(wait_for_gpu());
    if (fetch(seen) == -1) symptom("the consumer found a null pointer");
    if (fetch(seen) != 42) symptom("the consumer read %d before the producer stored 42", fetch(seen));
    clean("the consumer read the producer's value");
}
)cuda";

static const char *ordering(const json_t *witness) {
    // A child launch orders the two as firmly as a wait does.
    if (witness_is(witness, "ordering", "host-wait") || witness_is(witness, "ordering", "child-launch"))
        return "SETUP(cudaStreamSynchronize(producer));";
    if (witness_is(witness, "ordering", "legacy-stream"))
        return "other_work<<<1, 1, 0, cudaStreamLegacy>>>();";
    if (witness_is(witness, "ordering", "event"))
        return "cudaEvent_t ready;\n    SETUP(cudaEventCreate(&ready));\n"
               "    SETUP(cudaEventRecord(ready, producer));\n    SETUP(cudaStreamWaitEvent(consumer, "
               "ready));";
    return "// Nothing here orders the two streams.";
}

static void choose_streams(Program *program, const json_t *witness) {
    program->control = "both kernels run on one stream";
    program_slot(program, "producer", calls_stream(witness_text(witness, "producer_stream", "blocking")));
    // The per-thread stream of another thread is as far from this one's as any blocking stream is.
    const bool is_other_threads = witness_is(witness, "producer_stream", "per-thread") &&
                                  witness_is(witness, "consumer_stream", "per-thread");
    program_slot(
        program, "consumer",
        calls_stream(is_other_threads ? "blocking" : witness_text(witness, "consumer_stream", "blocking")));
    program_slot(program, "ordering", ordering(witness));
}

static void pattern(Program *program, const json_t *witness) {
    bool by_argument = witness_is(witness, "route", "argument");
    const char *in_memory = witness_is(witness, "route", "device-variable") ? "published" : "*handle";
    program->code = code;
    program->symptom = "the consumer faults, or reads a null pointer or stale data";
    choose_streams(program, witness);
    program_slot(program, "route", by_argument ? "argument" : in_memory);
    program_slot(program, "copy_pointer",
                 by_argument ? "\n    SETUP(wait_for_gpu());\n    argument = fetch(handle);" : "");
    calls_device_heap(program, witness, witness_number(witness, "bytes", 256, 1, MIB));
}

static const char slow_allocation[] = R"cuda(
__device__ int has_paused;
__device__ void before_allocation() {
    if (!*(volatile int *)&has_paused) pause_ms(100);
    has_paused = 1;
}
__device__ void after_allocation(void *) {}
__global__ void other_work() {}

// Each run's block has an address of its own.
static bool differs_but_for_addresses(const std::vector<char> &a, const std::vector<char> &b) {
    for (size_t at = 0; at < a.size(); at += 8) {
        unsigned long long left = 0, right = 0;
        memcpy(&left, &a[at], a.size() - at < 8 ? a.size() - at : 8);
        memcpy(&right, &b[at], a.size() - at < 8 ? a.size() - at : 8);
        if (left != right && !(left >> 32 && right >> 32 && !((left | right) >> 48))) return true;
    }
    return false;
}
)cuda";

// The run with the witness's streams comes first, or it would find the other's block.
static const char start_both[] =
    R"cuda(cudaStream_t producer = ${producer}, consumer = run || kFixed ? producer : ${consumer};
        long long bytes = allow_shared(call, kSharedBytes), consumer_bytes = allow_shared(second_call, kConsumerShared);
        SETUP(start(call, kGrid, kBlock, bytes, producer));
        ${ordering}
        SETUP(start(second_call, kConsumerGrid, kConsumerBlock, consumer_bytes, consumer));)cuda";

static void kernel(Program *program, const json_t *witness) {
    program->symptom = "the consumer faults, or gives other results than after the producer";
    choose_streams(program, witness);
    if (!probe_allocation(program, probe_related(program, 0), slow_allocation, ""))
        program->refusal = "a macro or a library hides the allocation";
    if (witness_is(witness, "route", "argument"))
        program->refusal = "the pointer goes by way of the host's code";
    // A third kernel may be what fills the block, or hands it on.
    program->clean_is_open = witness_is(witness, "ordering", "none");
    harness_compare_two_runs(program, "the consumer's stream");
    program_dim3(program, "kConsumerGrid", witness_dim3(witness, "consumer.grid", (Dim3){1, 1, 1}));
    program_dim3(program, "kConsumerBlock", witness_dim3(witness, "consumer.block", (Dim3){1, 1, 1}));
    program_number(program, "kConsumerShared", witness_number(witness, "consumer.shared_bytes", -1, -1, MIB));
    program_slot(program, "differs", "differs_but_for_addresses");
    program_slot(program, "spare", "nullptr");
    program_slot(program, "start", start_both);
    program_slot(program, "after_launch",
                 "if (ending) symptom(\"the kernels ended with %s\", cudaGetErrorName(ending));");
}

const Generator device_heap_cross_stream_generator = {.pattern = pattern, .kernel = kernel};
