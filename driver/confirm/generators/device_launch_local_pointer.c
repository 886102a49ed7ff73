// device-launch-local-pointer: a parent hands its local or shared array to a child, which checks what it
// reads.
#include "driver/confirm/generator.h"
#include "driver/confirm/probes.h"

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

static const char check_pointer[] = R"cuda(
__device__ __align__(64) char global_copy[kBytes + 1024];

template <class T> __device__ T *handed(T *pointer) {
    void *address = (void *)address_of(pointer);
    reached();
    if (!__isLocal(address) && !__isShared(address)) return pointer;
    if (!kFixed) caught(thread_rank());
    return (T *)global_copy;
}
)cuda";

static void kernel(Program *program, const json_t *witness) {
    const Span launch = probe_span(program, program->finding->range);
    const Token *open = launch.first;
    while (open < launch.end && !(token_is(open, "(") && token_closing(open) == launch.end - 1)) open++;
    if (open == launch.end || !token_is(open - 1, ">")) {
        program->refusal = "a macro hides the child's arguments";
        return;
    }
    const json_t *arguments = witness_field(witness, "launch.arguments");
    for (unsigned i = 0; i < json_array_size(arguments); i++) {
        const Span argument = token_list_item(open, i);
        if (!span_length(argument) || !witness_is(json_array_get(arguments, i), "kind", "buffer")) continue;
        probe_before(program, program->finding->range.file, argument.first, "harness::handed(");
        probe_after(program, program->finding->range.file, argument.end - 1, ")");
    }
    program->symptom = "the child is handed an address in local or shared memory";
    program->control = "global memory takes its place";
    program->clean_is_open = true; // A struct may carry it.
    program_number(program, "kBytes", witness_number(witness, "bytes", 16, 1, MIB));
    probe_tools(program, check_pointer, "thread %lld handed its child an address in local or shared memory");
    program_slot(program, "examine",
                 "launch(0);\n    require_reached();\n    clean(\"the child got global memory\");");
}

const Generator device_launch_local_pointer_generator = {.pattern = pattern, .kernel = kernel};
