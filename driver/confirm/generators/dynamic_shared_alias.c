// dynamic-shared-alias: stores through two `extern __shared__` arrays, then reads the first one back.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
__global__ void use_both(int *overwritten) {
    extern __shared__ char first_array[];
    extern __shared__ char second_array[];
    volatile char *first = first_array, *second = kFixed ? first_array + kSize : second_array;
    if (thread_rank() != 0) return;
    for (int i = 0; i < kFirstBytes; i++) first[kFirstOffset + i] = 1;
    for (int i = 0; i < kSecondBytes; i++) second[kSecondOffset + i] = 2;
    for (int i = 0; i < kFirstBytes; i++) *overwritten += first[kFirstOffset + i] != 1;
}

int main() {
    int *overwritten = zeroed<int>();
    use_both<<<1, kBlock, 2 * kSize>>>(overwritten);
    SETUP(wait_for_gpu());
    if (fetch(overwritten)) symptom("storing to the second array changed %d bytes of the first", fetch(overwritten));
    clean("the first array kept its values");
}
)cuda";

static void pattern(Program *program, const json_t *witness) {
    program->code = code;
    program->symptom = "a store to one array changes the other";
    program->control = "the second array starts where the first ends";
    program_dim3(program, "kBlock", witness_block(witness));
    program_ranges(program, witness_ranges(witness_field(witness, "first"), witness_field(witness, "second"),
                                           DEFAULT_SHARED_BYTES / 2));
}

const Generator dynamic_shared_alias_generator = {.pattern = pattern};
