// device-heap-host-api: gives a block from the device heap to the witness's runtime call.
#include "driver/confirm/generator.h"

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

static void pattern(Program *program, const json_t *witness) {
    program->code = code;
    program->symptom = "the runtime call fails";
    program->control = "the memory comes from cudaMalloc";
    program_slot(program, "call",
                 witness_mentions(witness, "call", "Free") ? "WATCH(cudaFree(pointer));"
                                                           : calls_transfer(witness, "call"));
    calls_device_heap(program, witness, witness_number(witness, "bytes", 256, 1, MIB));
}

const Generator device_heap_host_api_generator = {.pattern = pattern};
