// The torch-* rules. Plain buffers and streams stand for what PyTorch does around an extension's launch.
#include "driver/confirm/generator.h"

// PyTorch makes every stream but the default one with cudaStreamNonBlocking.
static const char on_default_stream[] = R"cuda(
__global__ void produce(int *tensor) {
    pause_ms(100);
    *tensor = 1;
}

__global__ void extension(const int *tensor, int *result) { *result = *tensor; }

int main() {
    int *tensor = zeroed<int>(), *result = zeroed<int>();
    cudaStream_t current = new_stream(cudaStreamNonBlocking);
    // To load a kernel on its first launch may wait for other work.
    extension<<<1, 1>>>(tensor, result);
    SETUP(wait_for_gpu());
    produce<<<1, 1, 0, current>>>(tensor);
    extension<<<1, 1, 0, kFixed ? current : ${stream}>>>(tensor, result);
    SETUP(wait_for_gpu());
    if (!fetch(result)) symptom("the kernel read the tensor before the current stream had written it");
    clean("the kernel read what the current stream wrote");
}
)cuda";

static void default_stream(Program *program, const json_t *witness) {
    program->code = on_default_stream;
    program->symptom = "the kernel overtakes the work that produces its input";
    program->control = "the launch is on the current stream";
    program_slot(program, "stream",
                 witness_is(witness, "stream", "per-thread") ? "cudaStreamPerThread" : "cudaStreamLegacy");
}

static const char as_dense[] = R"cuda(
__global__ void extension(const int *tensor, int *result) { result[threadIdx.x] = tensor[threadIdx.x]; }

// The tensor is the first three columns of a matrix with two rows.
int main() {
    const int columns = 3, stride = kFixed ? columns : columns + 1, count = 2 * columns;
    int storage[2 * stride] = {}, *tensor = zeroed<int>(2 * stride), *result = zeroed<int>(count), wrong = 0;
    for (int i = 0; i < count; i++) storage[i / columns * stride + i % columns] = i + 1;
    SETUP(cudaMemcpy(tensor, storage, sizeof storage, cudaMemcpyDefault));
    extension<<<1, count>>>(tensor, result);
    SETUP(wait_for_gpu());
    for (int i = 0; i < count; i++) wrong += fetch(result + i) != i + 1;
    if (wrong) symptom("%d of %d elements are wrong, for shape [2, 3] and strides [%d, 1]", wrong, count, stride);
    clean("every element is right");
}
)cuda";

static void noncontiguous(Program *program, const json_t *witness G_GNUC_UNUSED) {
    program->code = as_dense;
    program->symptom = "the kernel reads other elements than the tensor's";
    program->control = "the tensor is contiguous";
}

// Each device has a context of its own, so with one GPU a second context stands for the second device. The
// launch goes to the current device's stream, as one on getCurrentCUDAStream() does.
static const char without_guard[] = R"cuda(
__global__ void produce(int *tensor) {
    pause_ms(200);
    *tensor = 1;
}

__global__ void extension(const int *tensor, int *result) { *result = *tensor; }

template <class... Arguments> static void driver(const char *name, Arguments... arguments) {
    auto call = (int (*)(Arguments...))dlsym(dlopen("libcuda.so.1", RTLD_NOW), name);
    if (!call || call(arguments...)) END(2, "failed: %s", name);
}

int main() {
    int devices;
    SETUP(cudaGetDeviceCount(&devices));
    void *own, *other;
    int *tensor = zeroed<int>();
    driver("cuCtxGetCurrent", &own);
    if (devices > 1) SETUP(cudaSetDevice(1));
    else driver("cuCtxCreate_v2", &other, 0u, 0);
    if (kFixed) driver("cuCtxSetCurrent", own);
    int *result = zeroed<int>();
    extension<<<1, 1>>>(result, result);
    SETUP(wait_for_gpu());
    driver("cuCtxPushCurrent_v2", own);
    produce<<<1, 1>>>(tensor);
    driver("cuCtxPopCurrent_v2", &own);
    extension<<<1, 1>>>(tensor, result);
    WATCH(wait_for_gpu());
    if (!fetch(result)) symptom("the kernel read the tensor before its own device had written it");
    clean("the kernel read what the tensor's device wrote");
}
)cuda";

static void device_guard(Program *program, const json_t *witness G_GNUC_UNUSED) {
    program->code = without_guard;
    program->symptom = "the kernel faults, or is not ordered with the work on the tensor's device";
    program->control = "the tensor's device is made current";
}

const Generator torch_default_stream_generator = {.pattern = default_stream};
const Generator torch_noncontiguous_generator = {.pattern = noncontiguous};
const Generator torch_device_guard_generator = {.pattern = device_guard};
