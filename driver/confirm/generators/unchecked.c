// unchecked-launch and unchecked-call. The finding doesn't say that the call fails, so the program makes it
// fail, and watches whether anything later would tell.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
__global__ void work() {}

int main() {
    SETUP(cudaFree(nullptr));
    void *pointer = nullptr;
    ${call}
    if (kFixed && status) clean("the check caught %s", cudaGetErrorName(status));
    if (cudaError_t later = cudaDeviceSynchronize()) clean("the next wait reported %s", cudaGetErrorName(later));
    if (cudaError_t lost = cudaGetLastError()) symptom("the next wait succeeded, and %s went unseen", cudaGetErrorName(lost));
    clean("the call did not fail");
}
)cuda";

static void unchecked_launch(Program *program, const json_t *witness G_GNUC_UNUSED) {
    program->code = code;
    program->symptom = "when the call is made to fail, the program carries on as if it had worked";
    program->control = "the status is checked";
    program_slot(program, "call", "work<<<1, 4096>>>();\n    cudaError_t status = cudaPeekAtLastError();");
}

static void unchecked_call(Program *program, const json_t *witness) {
    static const char *const failures[][2] = {
        {"alloc", "cudaMalloc(nullptr, 1)"},
        {"Free", "cudaFree(&pointer)"},
        {"Memset", "cudaMemset(pointer, 0, 1)"},
        {"Memcpy", "cudaMemcpy(pointer, &pointer, 1, cudaMemcpyHostToDevice)"},
    };
    unchecked_launch(program, witness);
    program_slot(program, "call", "cudaError_t status = ${failure};");
    program_slot(program, "failure", "cudaSetDevice(-1)");
    for (size_t i = 0; i < G_N_ELEMENTS(failures); i++)
        if (witness_mentions(witness, "call", failures[i][0]))
            program_slot(program, "failure", failures[i][1]);
}

const Generator unchecked_launch_generator = {.pattern = unchecked_launch};
const Generator unchecked_call_generator = {.pattern = unchecked_call};
