// dynamic-shared-missing and dynamic-shared-too-small. A small overrun doesn't fault, so the kernel also
// reads how many bytes it was really given.
#include "driver/confirm/generator.h"
#include "driver/confirm/harness.h"
#include "driver/confirm/probes.h"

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

static const char within_allowance[] = R"cuda(
template <class T> __host__ __device__ T &within(T &element) {
#ifdef __CUDA_ARCH__
    extern __shared__ char start_of_allowance[];
    unsigned given;
    asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(given));
    long long last = address_of(&element) - address_of(start_of_allowance) + sizeof element - 1;
    if (!__isShared((void *)address_of(&element))) return element;
    reached();
    if (last >= given) caught(thread_rank(), last, given);
#endif
    return element;
}
)cuda";

static void kernel(Program *program, const json_t *witness) {
    const bool rests_on_data = witness_flag(witness, "rests_on_data", false);
    program->clean_is_open = rests_on_data;
    program->control_is_fix = program->has_verified_fix && witness_field(witness, "advised_bytes");
    program->control = program->control_is_fix ? "the launch gives the bytes that the finding's fix gives"
                                               : "the launch gives all the shared memory that the GPU allows";
    program_number(program, "kEnough",
                   program->control_is_fix ? witness_number(witness, "advised_bytes", 0, 0, INT32_MAX) : -1);
    program_slot(program, "shared", "kFixed ? kEnough : kSharedBytes");
    const Target target = probe_target(program, probe_related(program, 0), witness_field(witness, "access"));
    if (!span_length(target.span)) {
        program->symptom = "memcheck reports an invalid access on the flagged line";
        program->sanitizer = SANITIZER_MEMCHECK;
        return;
    }
    program->symptom = "the flagged access lies beyond the shared memory that the block was given";
    probe_wrap(program, target, "harness::within(");
    probe_tools(program, within_allowance, "thread %lld touched byte %lld, but the block has %lld bytes");
    program_number(program, "kRuns", rests_on_data ? 2 : 1);
    program_slot(program, "seed", "run ? kAllOnes : 0");
    program_slot(program, "examine",
                 "for (int run = 0; run < kRuns; run++) launch(run);\n    require_reached();\n"
                 "    clean(\"the flagged access stayed within the block's bytes\");");
}

const Generator dynamic_shared_missing_generator = {.pattern = pattern, .kernel = kernel};
const Generator dynamic_shared_too_small_generator = {.pattern = pattern, .kernel = kernel};
