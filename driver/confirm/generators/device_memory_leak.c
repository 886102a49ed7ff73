// device-memory-leak: a function allocates and returns, and the driver is asked whether the memory remains.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
static void *address; // Only for asking the driver afterwards.

static void work() {
    void *pointer = address = allocate(kBytes);
    if (kFixed) SETUP(release(pointer));
}

int main() {
    work();
    if (allowance(address)) symptom("the driver still holds %lld bytes after the function returned", allowance(address));
    clean("the driver holds nothing at the address");
}
)cuda";

static void pattern(Program *program, const json_t *witness) {
    const char *allocator = witness_text(witness, "allocator", "cudaMalloc");
    program->code = code;
    program->symptom = "the memory stays allocated after its last pointer is gone";
    program->control = "the function releases it";
    program_number(program, "kBytes", witness_buffer_bytes(witness, "bytes"));
    calls_allocator(program, "allocate", allocator);
    calls_releaser(program, "release", calls_right_releaser(allocator));
}

const Generator device_memory_leak_generator = {.pattern = pattern};
