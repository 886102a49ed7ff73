// use-after-free: releases the witness's memory, stream or event, and then uses or releases it again.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
__global__ void store(void *pointer) {
    if (pointer) touch<char>(pointer, 1, true);
}

int main() {
    ${create}
    watch_for_crash();
    if (!kFixed) SETUP(${release});
    ${use}
    WATCH(wait_for_gpu());
    clean("nothing failed");
}
)cuda";

static void misuse_memory(Program *program, const json_t *witness) {
    const char *allocator = witness_text(witness, "allocator", "cudaMalloc");
    program_number(program, "kBytes", witness_buffer_bytes(witness, "bytes"));
    calls_allocator(program, "allocate", allocator);
    calls_releaser(program, "release", calls_right_releaser(allocator));
    program_slot(program, "create",
                 "void *pointer = allocate(kBytes);\n    char *other = zeroed<char>(kBytes);");
    program_slot(program, "release", "release(pointer)");
    if (witness_is(witness, "use", "host")) {
        program_slot(program, "use", "touch<char>(pointer, kBytes, true);");
    } else if (witness_mentions(witness, "use", "Mem")) {
        program_slot(program, "use", calls_transfer(witness, "use"));
    } else {
        program_slot(program, "use", "store<<<1, 1>>>(pointer);");
        program->sanitizer = SANITIZER_MEMCHECK;
    }
}

static void pattern(Program *program, const json_t *witness) {
    program->code = code;
    program->symptom = "the use fails, crashes, or touches freed memory";
    program->control = "the early release is left out";
    if (witness_is(witness, "resource", "stream")) {
        program_slot(program, "create", "cudaStream_t stream = new_stream(cudaStreamDefault);");
        program_slot(program, "release", "cudaStreamDestroy(stream)");
        program_slot(program, "use",
                     witness_is(witness, "use", "kernel") ? "store<<<1, 1, 0, stream>>>(nullptr);"
                                                          : "WATCH(cudaStreamSynchronize(stream));");
    } else if (witness_is(witness, "resource", "event")) {
        program_slot(program, "create", "cudaEvent_t event;\n    SETUP(cudaEventCreate(&event));");
        program_slot(program, "release", "cudaEventDestroy(event)");
        program_slot(program, "use", "WATCH(cudaEventRecord(event));");
    } else if (witness_is(witness, "resource", "graph")) {
        program_slot(
            program, "create",
            "cudaGraph_t graph;\n    SETUP(cudaGraphCreate(&graph, 0));\n    cudaGraphExec_t executable;\n"
            "    SETUP(cudaGraphInstantiateWithFlags(&executable, graph, 0));");
        const bool is_executable = witness_mentions(witness, "releaser", "Exec");
        program_slot(program, "release",
                     is_executable ? "cudaGraphExecDestroy(executable)" : "cudaGraphDestroy(graph)");
        program_slot(program, "use",
                     is_executable ? "WATCH(cudaGraphLaunch(executable, 0));"
                                   : "WATCH(cudaGraphInstantiateWithFlags(&executable, graph, 0));");
    } else if (witness_is(witness, "resource", "handle")) {
        program_define(
            program, "#include <cufft.h>\n#define FFT(call) ((call) ? cudaErrorInvalidValue : cudaSuccess)");
        g_ptr_array_add(program->flags, g_strdup("-lcufft"));
        program_slot(program, "create",
                     "cufftComplex *data = zeroed<cufftComplex>(64);\n    cufftHandle plan;\n"
                     "    SETUP(FFT(cufftPlan1d(&plan, 64, CUFFT_C2C, 1)));");
        program_slot(program, "release", "FFT(cufftDestroy(plan))");
        program_slot(program, "use", "WATCH(FFT(cufftExecC2C(plan, data, data, CUFFT_FORWARD)));");
    } else {
        misuse_memory(program, witness);
    }
    if (witness_is(witness, "use", "release")) {
        program_slot(program, "use", "WATCH(${release});");
        program->sanitizer = SANITIZER_NONE;
    }
}

const Generator use_after_free_generator = {.pattern = pattern};
