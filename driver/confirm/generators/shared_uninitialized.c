// shared-uninitialized. No sanitizer sees it in CUDA 13.0, so an earlier kernel leaves known bytes in shared
// memory, and the programs look for them in the result.
#include "driver/confirm/generator.h"
#include "driver/confirm/harness.h"

static const char code[] = R"cuda(
__global__ void read_shared(Element *seen) {
    __shared__ __align__(16) char array[kSize];
    if (thread_rank() != kThread) return;
    if (kFixed) touch<Element>(array + kOffset, kBytes, true);
    *seen = touch<Element>(array + kOffset, kBytes, false);
}

static double read_after(char leftover) {
    Element *seen = zeroed<Element>();
    leave_in_shared(leftover);
    read_shared<<<1, kBlock>>>(seen);
    SETUP(wait_for_gpu());
    return fetch(seen);
}

int main() {
    double first = read_after(0), second = read_after(0x47);
    if (first != second) symptom("thread %lld read %g, then %g: what earlier kernels left", kThread, first, second);
    clean("thread %lld read %g both times", kThread, first);
}
)cuda";

static void pattern(Program *program, const json_t *witness) {
    Dim3 block = witness_block(witness);
    Reach reach =
        witness_access(witness, witness_size(witness, "allocated_bytes", 0), DEFAULT_SHARED_BYTES / 2);
    reach.offset = MAX(reach.offset, 0);
    reach.size = MAX(reach.size, reach.offset + reach.bytes);
    program->code = code;
    program->symptom = "the value read depends on the kernel that ran before";
    program->control = "the location is written first";
    program_element(program, witness_text(witness, "access.element_type", NULL), reach.offset | reach.bytes);
    program_dim3(program, "kBlock", block);
    program_number(program, "kThread", witness_thread(witness, "access.thread", block, 0));
    program_reach(program, reach);
}

static void kernel(Program *program, const json_t *witness) {
    if (witness_is(witness, "memory", "local")) program->refusal = "the storage is not in shared memory";
    program->symptom = "the kernel's results depend on the kernel that ran before";
    program->control = "shared memory starts as zeros in both launches";
    program->clean_is_open = true; // The value may not change the results of this data.
    harness_compare_two_runs(program, "what an earlier kernel left in shared memory");
    program_slot(program, "before_launch", "leave_in_shared(run && !kFixed ? 0x47 : 0);");
}

const Generator shared_uninitialized_generator = {.pattern = pattern, .kernel = kernel};
