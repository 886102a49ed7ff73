// dynamic-shared-missing and dynamic-shared-too-small. A small overrun doesn't fault, so the kernel also
// reads how many bytes it was really given.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(constexpr long long kGiven = kFixed ? kNeeded : kSize;

__global__ void use_shared(unsigned *given) {
    extern __shared__ __align__(16) char storage[];
    if (thread_rank() != kThread) return;
    asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(*given));
    touch<Element>(storage + kOffset, kBytes, kWrites);
}
${parent}
int main() {
    unsigned *given = zeroed<unsigned>();
    ${launch}
    SETUP(cudaGetLastError());
    WATCH(cudaDeviceSynchronize());
    if (kOffset + kBytes > fetch(given))
        symptom("thread %lld touched byte %lld, but the block has %u bytes", kThread, kOffset + kBytes - 1, fetch(given));
    clean("byte %lld lies within the block's %u bytes", kOffset + kBytes - 1, fetch(given));
}
)cuda";

static const char parent[] = R"cuda(
__global__ void parent(unsigned *given, dim3 block) { use_shared<<<1, block, kGiven>>>(given); }
)cuda";

static void pattern(Program *program, const json_t *witness) {
    Dim3 block = witness_block(witness);
    Reach reach =
        witness_access(witness, witness_size(witness, "launch.shared_bytes", 0), DEFAULT_SHARED_BYTES / 2);
    reach.offset = MAX(reach.offset, 0);
    int64_t end = reach.offset + reach.bytes;
    bool from_device = witness_flag(witness, "launch.from_device", false);

    program->code = code;
    program->symptom = "the kernel faults, or touches more shared memory than it was given";
    program->control = "the launch gives the bytes that the kernel needs";
    program_element(program, witness_text(witness, "access.element_type", NULL), reach.offset | reach.bytes);
    program_dim3(program, "kBlock", block);
    program_number(program, "kThread", witness_thread(witness, "access.thread", block, 0));
    program_flag(program, "kWrites", !witness_is(witness, "access.access", "read"));
    program_reach(program, reach);
    program_number(program, "kNeeded",
                   witness_number(witness, "needed_bytes", end, end, DEFAULT_SHARED_BYTES));
    program_slot(program, "parent", from_device ? parent : "");
    program_slot(program, "launch",
                 from_device ? "parent<<<1, 1>>>(given, kBlock);"
                             : "use_shared<<<1, kBlock, kGiven>>>(given);");
    if (from_device) program_uses_child_launches(program);
}

const Generator dynamic_shared_missing_generator = {.pattern = pattern};
const Generator dynamic_shared_too_small_generator = {.pattern = pattern};
