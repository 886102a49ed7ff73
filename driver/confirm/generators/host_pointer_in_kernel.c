// host-pointer-in-kernel: a kernel makes the witness's access to host memory. With HMM it passes.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
__global__ void use(char *pointer) {
    if (thread_rank() == 0) touch<Element>(pointer + kOffset, kBytes, kWrites);
}

int main() {
    use<<<1, kBlock>>>((char *)(kFixed ? allocate_managed(kSize) : allocate(kSize)));
    SETUP(cudaGetLastError());
    WATCH(cudaDeviceSynchronize());
    clean("the kernel reached the memory");
}
)cuda";

static void pattern(Program *program, const json_t *witness) {
    Reach reach = witness_access(witness, witness_size(witness, "allocated_bytes", 0), MAX_BUFFER_BYTES / 2);
    reach.offset = MAX(reach.offset, 0);
    reach.size = MAX(reach.size, reach.offset + reach.bytes);
    program->code = code;
    program->symptom = "the kernel faults";
    program->control = "the memory is managed";
    program_element(program, witness_text(witness, "access.element_type", NULL), reach.offset | reach.bytes);
    program_dim3(program, "kBlock", witness_block(witness));
    program_flag(program, "kWrites", !witness_is(witness, "access.access", "read"));
    program_reach(program, reach);
    calls_allocator(program, "allocate", witness_text(witness, "memory", "pageable"));
    calls_allocator(program, "allocate_managed", "managed");
}

static void kernel(Program *program, const json_t *witness G_GNUC_UNUSED) {
    program->symptom = "the kernel faults";
    program->control = "the same buffers are on the device";
    program_slot(program, "keeps_pageable", "!kFixed");
    program_slot(program, "after_launch",
                 "if (ending) symptom(\"the kernel ended with %s\", cudaGetErrorName(ending));");
}

const Generator host_pointer_in_kernel_generator = {.pattern = pattern, .kernel = kernel};
