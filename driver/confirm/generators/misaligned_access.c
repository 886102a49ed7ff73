// misaligned-access: a kernel makes an access of the witness's width, as far past an aligned address.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
__global__ void use(char *global, long long offset, ${vector} *seen) {
    __shared__ __align__(16) char shared[64];
    for (int i = 0; i < 64; i++) ((volatile char *)shared)[i] = global[i];
    __syncthreads();
    ${vector} *at = (${vector} *)((kInShared ? shared : global) + offset);
    if (kWrites) *at = *seen;
    else *seen = *at;
    __syncthreads();
    global[63] = ((volatile char *)shared)[offset];
}

int main() {
    use<<<1, 1>>>(zeroed<char>(64), kFixed ? 0 : kExcess, zeroed<${vector}>());
    SETUP(cudaGetLastError());
    WATCH(cudaDeviceSynchronize());
    clean("the access was made");
}
)cuda";

static void pattern(Program *program, const json_t *witness) {
    static const char *const VECTORS[] = {"short", "int", "long long", "int4"};
    const int64_t bytes = witness_number(witness, "access.bytes", 16, 2, 16);
    const int rank = (bytes >= 4) + (bytes >= 8) + (bytes >= 16);
    program->code = code;
    program->symptom = "the kernel faults on a misaligned address";
    program->control = "the address is aligned";
    program_slot(program, "vector", VECTORS[rank]);
    program_number(program, "kExcess", witness_size(witness, "access.offset", 1) % (2 << rank));
    program_flag(program, "kInShared", witness_is(witness, "memory", "shared"));
    program_flag(program, "kWrites", !witness_is(witness, "access.access", "read"));
}

const Generator misaligned_access_generator = {.pattern = pattern};
