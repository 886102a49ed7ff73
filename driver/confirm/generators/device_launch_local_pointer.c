// device-launch-local-pointer: a parent hands its local or shared array to a child, which checks what it
// reads.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(constexpr int kCount = kBytes / sizeof(Element);

__global__ void child(const Element *data, int *right) {
    if (thread_rank() == 0)
        for (int i = 0; i < kCount; i++) *right += data[i] == 42;
}

__global__ void parent(Element *global, int *right, dim3 block) {
    ${declaration}
    Element *volatile data = kFixed ? global : own; // nvcc rejects the launch when it can see the origin.
    for (int i = 0; i < kCount; i++) data[i] = 42;
    child<<<1, block>>>(data, right);
}

int main() {
    int *right = zeroed<int>();
    parent<<<1, 1>>>(zeroed<Element>(kCount), right, kBlock);
    SETUP(cudaGetLastError());
    WATCH(cudaDeviceSynchronize());
    if (fetch(right) != kCount) symptom("the child read %d of the parent's %d values", fetch(right), kCount);
    clean("the child read the parent's values");
}
)cuda";

static void pattern(Program *program, const json_t *witness) {
    int64_t bytes = witness_number(witness, "bytes", 16, 1, 4 * KIB);
    const char *declaration = "Element own[kCount];";
    if (witness_is(witness, "memory", "shared")) declaration = "__shared__ Element own[kCount];";
    if (witness_is(witness, "memory", "device")) declaration = "Element *own = global;";
    program->code = code;
    program->symptom = "the child faults, or doesn't see the parent's values";
    program->control = "the data is in global memory";
    program_uses_child_launches(program);
    program_slot(program, "declaration", declaration);
    program_element(program, witness_text(witness, "element_type", NULL), bytes);
    program_dim3(program, "kBlock", witness_block(witness));
    program_number(program, "kBytes", bytes);
}

const Generator device_launch_local_pointer_generator = {.pattern = pattern};
