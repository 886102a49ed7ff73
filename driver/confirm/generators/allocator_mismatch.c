// allocator-mismatch: allocates with one of the witness's calls and releases with the other.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
int main() {
    SETUP(cudaFree(nullptr));
    void *pointer = allocate(kBytes);
    watch_for_crash();
    if (kFixed) WATCH(release_rightly(pointer));
    else WATCH(release(pointer));
    if (allowance(pointer)) symptom("the driver still holds %lld bytes after the release", allowance(pointer));
    clean("the memory was released");
}
)cuda";

static const char release_on_device[] = R"cuda(
__global__ void free_block(void *pointer) { free(pointer); }

static cudaError_t release(void *pointer) {
    free_block<<<1, 1>>>(pointer);
    return wait_for_gpu();
})cuda";

static void pattern(Program *program, const json_t *witness) {
    const char *allocator = witness_text(witness, "allocator", "cudaMalloc");
    program->code = code;
    program->symptom = "the release fails, crashes, or leaves the memory allocated";
    program->control = "the matching call releases it";
    program_number(program, "kBytes", witness_buffer_bytes(witness, "bytes"));
    calls_allocator(program, "allocate", allocator);
    if (witness_flag(witness, "on_device", false))
        program_define(program, "%s", release_on_device);
    else
        calls_releaser(program, "release", witness_text(witness, "releaser", "free"));
    calls_releaser(program, "release_rightly", calls_right_releaser(allocator));
}

const Generator allocator_mismatch_generator = {.pattern = pattern};
