// null-pointer: a kernel makes the witness's access through a null pointer.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
__global__ void use(char *pointer) {
    if (thread_rank() == 0) touch<Element>(pointer + kOffset, kBytes, kWrites);
}

int main() {
    use<<<1, kBlock>>>(kFixed ? zeroed<char>(kOffset + kBytes) : nullptr);
    SETUP(cudaGetLastError());
    WATCH(cudaDeviceSynchronize());
    clean("the kernel reached the memory");
}
)cuda";

static void pattern(Program *program, const json_t *witness) {
    Reach reach = witness_access(witness, 0, MAX_BUFFER_BYTES / 2);
    reach.offset = MAX(reach.offset, 0);
    program->code = code;
    program->symptom = "the kernel faults";
    program->control = "the pointer leads to a buffer";
    program_element(program, witness_text(witness, "access.element_type", NULL), reach.offset | reach.bytes);
    program_dim3(program, "kBlock", witness_block(witness));
    program_flag(program, "kWrites", !witness_is(witness, "access.access", "read"));
    program_reach(program, reach);
}

static void kernel(Program *program, const json_t *witness) {
    program->symptom = "memcheck reports an invalid access on the flagged line";
    program->control = "each null argument leads to a buffer";
    program->sanitizer = SANITIZER_MEMCHECK;
    program->clean_is_open = witness_flag(witness, "rests_on_data", false);
    program_slot(program, "null", "(kFixed ? spare : nullptr)");
}

const Generator null_pointer_generator = {.pattern = pattern, .kernel = kernel};
