// wrong-device: makes the witness's resource on one GPU, and uses it on a second.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
__constant__ int constant;

__global__ void load(const int *from, int *to) { *to = from ? *from : constant; }

int main() {
    int devices;
    SETUP(cudaGetDeviceCount(&devices));
    if (devices < 2) END(2, "failed: this needs two GPUs, and there is one");
    ${create}
    SETUP(wait_for_gpu());
    SETUP(cudaSetDevice(kFixed ? 0 : 1));
    int *result = zeroed<int>();
    ${use}
    WATCH(wait_for_gpu());
    clean("nothing failed");
}
)cuda";

static void pattern(Program *program, const json_t *witness) {
    static const char EVENT[] =
        "cudaEvent_t event;\n    SETUP(cudaEventCreate(&event));\n    SETUP(cudaEventRecord(event));";
    // The first row also stands for a library's handle, whose workspace is such a buffer.
    static const struct {
        const char *resource, *create, *use;
    } USES[] = {
        {"memory", "int *data = zeroed<int>();", "load<<<1, 1>>>(data, result);"},
        {"pool", "int *data;\n    SETUP(cudaMallocAsync(&data, sizeof *data, 0));",
         "load<<<1, 1>>>(data, result);"},
        {"variable", "const int one = 1;\n    SETUP(cudaMemcpyToSymbol(constant, &one, sizeof one));",
         "load<<<1, 1>>>(nullptr, result);\n    if (fetch(result) != one) symptom(\"the kernel read %d\", "
         "fetch(result));"},
        {"stream", "cudaStream_t stream = new_stream(cudaStreamDefault);",
         "load<<<1, 1, 0, stream>>>(nullptr, result);"},
        {"event", EVENT, "WATCH(cudaEventRecord(event));"},
        {"timing", EVENT,
         "cudaEvent_t end;\n    float time;\n    SETUP(cudaEventCreate(&end));\n    "
         "SETUP(cudaEventRecord(end));\n"
         "    SETUP(wait_for_gpu());\n    WATCH(cudaEventElapsedTime(&time, event, end));"},
    };
    size_t row = G_N_ELEMENTS(USES) - 1;
    while (row && !witness_is(witness, "resource", USES[row].resource)) row--;
    program->code = code;
    program->symptom = "the use on the second GPU fails, or reads another value";
    program->control = "the first GPU stays current";
    program_slot(program, "create", USES[row].create);
    program_slot(program, "use", USES[row].use);
}

const Generator wrong_device_generator = {.pattern = pattern};
