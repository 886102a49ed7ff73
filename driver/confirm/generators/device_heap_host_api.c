// device-heap-host-api: gives a block from the device heap to the witness's runtime call.
#include "driver/confirm/generator.h"
#include "driver/confirm/probes.h"

static const char code[] = R"cuda(
__global__ void allocate(Element **handle) {
    *handle = take();
    if (!*handle) __trap();
}

int main() {
    Element **handle = zeroed<Element *>();
    allocate<<<1, 1>>>(handle);
    SETUP(wait_for_gpu());
    Element *pointer = kFixed ? zeroed<Element>(kCount) : fetch(handle), *other = zeroed<Element>(kCount);
    watch_for_crash();
    ${call}
    WATCH(cudaDeviceSynchronize());
    clean("the call accepted the pointer");
}
)cuda";

static void describe(Program *program, const json_t *witness) {
    program->symptom = "the runtime call fails";
    program->control = "the memory comes from cudaMalloc";
    program_slot(program, "call",
                 witness_mentions(witness, "call", "Free") ? "WATCH(cudaFree(pointer));"
                                                           : calls_transfer(witness, "call"));
}

static void pattern(Program *program, const json_t *witness) {
    program->code = code;
    describe(program, witness);
    calls_device_heap(program, witness, witness_number(witness, "bytes", 256, 1, MIB));
}

static const char keep_block[] = R"cuda(
__device__ void *last_block;
__device__ void before_allocation() {}
__device__ void after_allocation(void *block) { if (block) last_block = block; }
)cuda";

static const char make_call[] = R"cuda(launch(0);
    char *pointer, *other = zeroed<char>(kBytes);
    SETUP(cudaMemcpyFromSymbol(&pointer, last_block, sizeof pointer));
    if (!pointer) END(2, "failed: with this data the kernel allocated nothing");
    if (kFixed) pointer = zeroed<char>(kBytes);
    watch_for_crash();
    ${call}
    WATCH(cudaDeviceSynchronize());
    clean("the call accepted the pointer");)cuda";

static void kernel(Program *program, const json_t *witness) {
    describe(program, witness);
    program->symptom = "the runtime call fails on the block that the kernel allocates";
    if (!probe_allocation(program, probe_related(program, 0), keep_block, ""))
        program->refusal = "a macro or a library hides the allocation";
    program_number(program, "kBytes", witness_number(witness, "bytes", 1, 1, MIB));
    program_slot(program, "examine", make_call);
}

const Generator device_heap_host_api_generator = {.pattern = pattern, .kernel = kernel};
