// memcpy-direction: copies between the witness's kinds of memory with its cudaMemcpyKind.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
int main() {
    char *destination = (char *)allocate_destination(kBytes), *source = (char *)allocate_source(kBytes);
    const char before = 0, sent = 42;
    SETUP(cudaMemcpy(destination + kBytes - 1, &before, 1, cudaMemcpyDefault));
    SETUP(cudaMemcpy(source + kBytes - 1, &sent, 1, cudaMemcpyDefault));
    watch_for_crash();
    if (kFixed) WATCH(${call}(destination, source, kBytes, ${right_kind}));
    else WATCH(${call}(destination, source, kBytes, ${kind}));
    WATCH(cudaDeviceSynchronize());
    if (fetch(destination + kBytes - 1) != sent) symptom("the data did not arrive");
    clean("the data arrived");
}
)cuda";

static const char *copy_kind(const json_t *witness, const char *path) {
    static const char *const kinds[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                        "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (witness_is(witness, path, kinds[i])) return kinds[i];
    return "cudaMemcpyDefault";
}

static void pattern(Program *program, const json_t *witness) {
    program->code = code;
    program->symptom = "the copy fails, crashes, or doesn't deliver the data";
    program->control = "the kind agrees with the pointers";
    program_slot(program, "call",
                 witness_mentions(witness, "call", "Async") ? "cudaMemcpyAsync" : "cudaMemcpy");
    program_slot(program, "kind", copy_kind(witness, "kind"));
    program_slot(program, "right_kind", copy_kind(witness, "right_kind"));
    program_number(program, "kBytes", witness_buffer_bytes(witness, "bytes"));
    calls_allocator(program, "allocate_destination", witness_text(witness, "destination", "pageable"));
    calls_allocator(program, "allocate_source", witness_text(witness, "source", "device"));
}

const Generator memcpy_direction_generator = {.pattern = pattern};
