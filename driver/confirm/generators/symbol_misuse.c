// symbol-misuse: the host tries to change or read a device variable in the witness's way, and the result is
// compared with what the device holds.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
${space} char variable[kBytes];
static char source[kBytes] = {42};

__global__ void read_at(const char *pointer, char *seen) { *seen = *pointer; }

int main() {
    char *address, *seen = zeroed<char>();
    SETUP(cudaGetSymbolAddress((void **)&address, variable));
    watch_for_crash();
    ${misuse}
    if (value != 42) symptom("read %d where 42 was stored", value);
    clean("read the value that was stored");
}
)cuda";

static const char *misuse(const json_t *witness) {
    if (witness_is(witness, "misuse", "value-on-host"))
        return R"cuda(SETUP(cudaMemcpyToSymbol(variable, source, kBytes));
    SETUP(cudaDeviceSynchronize());
    char value = kFixed ? fetch(address) : *(volatile char *)variable;)cuda";
    if (witness_is(witness, "misuse", "address-as-data") && witness_is(witness, "call", "kernel"))
        return R"cuda(SETUP(cudaMemcpyToSymbol(variable, source, kBytes));
    read_at<<<1, 1>>>(kFixed ? address : variable, seen);
    WATCH(wait_for_gpu());
    char value = fetch(seen);)cuda";
    if (witness_is(witness, "misuse", "address-as-data"))
        return R"cuda(WATCH(cudaMemcpy(kFixed ? address : variable, source, kBytes, cudaMemcpyHostToDevice));
    char value = fetch(address);)cuda";
    return R"cuda(if (kFixed) WATCH(cudaMemcpyToSymbol(variable, source, kBytes));
    else WATCH(cudaMemcpyToSymbol(${symbol}, source, kBytes));
    char value = fetch(address);)cuda";
}

static const char *wrong_symbol(const json_t *witness) {
    if (witness_is(witness, "misuse", "name-to-symbol-call")) return "\"variable\"";
    return witness_is(witness, "misuse", "no-symbol") ? "seen" : "&variable";
}

static void pattern(Program *program, const json_t *witness) {
    const char *space = "__device__";
    if (witness_is(witness, "memory", "constant")) space = "__constant__";
    if (witness_is(witness, "memory", "managed")) space = "__managed__";
    program->code = code;
    program->symptom = "a call fails, or host and device see different values";
    program->control = "the variable is reached through the symbol calls";
    program_slot(program, "space", space);
    program_slot(program, "misuse", misuse(witness));
    program_slot(program, "symbol", wrong_symbol(witness));
    program_number(program, "kBytes", witness_number(witness, "bytes", 4, 1, 32 * KIB));
}

const Generator symbol_misuse_generator = {.pattern = pattern};
