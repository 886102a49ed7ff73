// dynamic-shared-limit: asks for the witness's static and dynamic bytes, with the opt-in that it had.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
__global__ void use_shared(char *out) {
    ${fixed_part}extern __shared__ char dynamic_part[];
    *out = touch<char>(dynamic_part, 1, true);
}

int main() {
    cudaDeviceProp gpu;
    cudaFuncAttributes kernel;
    SETUP(cudaGetDeviceProperties(&gpu, 0));
    SETUP(cudaFuncGetAttributes(&kernel, use_shared));
    long long most = gpu.sharedMemPerBlockOptin - kernel.sharedSizeBytes;
    long long bytes = kFixed && kDynamic > most ? most : kDynamic;
    long long opt_in = kFixed ? bytes : kOptIn;
    if (opt_in) WATCH(cudaFuncSetAttribute(use_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, opt_in));
    use_shared<<<1, kBlock, bytes>>>(zeroed<char>());
    WATCH(cudaGetLastError());
    SETUP(cudaDeviceSynchronize());
    clean("the kernel ran with %zu static and %lld dynamic bytes", kernel.sharedSizeBytes, bytes);
}
)cuda";

static int64_t dynamic_bytes(const json_t *witness) {
    return witness_number(witness, "launch.shared_bytes", DEFAULT_SHARED_BYTES + 1, 1, INT32_MAX);
}

static void describe(Program *program, const json_t *witness) {
    int64_t opt_in = 0;
    if (witness_is(witness, "limit", "opt-in"))
        opt_in = witness_number(witness, "limit_bytes", 0, 0, INT32_MAX);
    if (witness_is(witness, "limit", "architecture")) opt_in = dynamic_bytes(witness);
    program->symptom = "the launch, or the opt-in before it, is refused";
    program->control = "the kernel opts in, and asks for no more than this GPU has";
    program_number(program, "kOptIn", opt_in);
}

static void pattern(Program *program, const json_t *witness) {
    int64_t static_bytes = witness_number(witness, "static_bytes", 0, 0, DEFAULT_SHARED_BYTES);
    describe(program, witness);
    program->code = code;
    program_slot(program, "fixed_part", "");
    program_dim3(program, "kBlock", witness_block(witness));
    program_number(program, "kStatic", static_bytes);
    program_number(program, "kDynamic", dynamic_bytes(witness));
    if (static_bytes > 0)
        program_slot(program, "fixed_part",
                     "__shared__ char fixed_part[kStatic];\n    touch<char>(fixed_part + threadIdx.x % "
                     "kStatic, 1, true);\n    ");
}

static const char ask_for_bytes[] = R"cuda(fill_stores(0);
    long long bytes = kFixed && kSharedBytes > most_shared(call) ? most_shared(call) : kSharedBytes, opt_in = kFixed ? bytes : kOptIn;
    if (cudaError_t refusal = opt_in ? cudaFuncSetAttribute(call.kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, opt_in) : cudaSuccess)
        symptom("the opt-in for %lld bytes returned %s", opt_in, cudaGetErrorName(refusal));
    if (cudaError_t refusal = start(call, kGrid, kBlock, bytes))
        symptom("the launch with %lld bytes returned %s", bytes, cudaGetErrorName(refusal));
    clean("the launch with %lld bytes was accepted", bytes);)cuda";

static void kernel(Program *program, const json_t *witness) {
    describe(program, witness);
    program_slot(program, "examine", ask_for_bytes);
}

const Generator dynamic_shared_limit_generator = {.pattern = pattern, .kernel = kernel};
