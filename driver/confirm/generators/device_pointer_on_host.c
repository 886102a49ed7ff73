// device-pointer-on-host: the host makes the witness's access to device memory.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
int main() {
    char *pointer = (char *)allocate(kSize) + kOffset;
    static char copy[kBytes];
    watch_for_crash();
    if (kFixed) WATCH(cudaMemcpy(kWrites ? pointer : copy, kWrites ? copy : pointer, kBytes, cudaMemcpyDefault));
    else touch<char>(pointer, kBytes, kWrites);
    clean("the host reached the memory");
}
)cuda";

static void pattern(Program *program, const json_t *witness) {
    Reach reach = {witness_size(witness, "allocated_bytes", 0), witness_size(witness, "offset", 0),
                   witness_number(witness, "bytes", 4, 1, KIB)};
    reach.size = MAX(reach.size, reach.offset + reach.bytes);
    program->code = code;
    program->symptom = "the host process crashes";
    program->control = "the host goes through cudaMemcpy";
    program_flag(program, "kWrites", witness_flag(witness, "writes", false));
    program_reach(program, reach_shrink(reach, MAX_BUFFER_BYTES));
    calls_allocator(program, "allocate", witness_text(witness, "memory", "device"));
}

const Generator device_pointer_on_host_generator = {.pattern = pattern};
