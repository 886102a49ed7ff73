// dynamic-shared-alias: stores through two `extern __shared__` arrays, then reads the first one back.
#include "driver/confirm/generator.h"
#include "driver/confirm/harness.h"
#include "driver/confirm/probes.h"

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

static const char moved_array[] = R"cuda(
__device__ long long distance;
template <class T> __device__ T *moved(T *array) { return (T *)((char *)array + distance); }
)cuda";

// The second array becomes a pointer, which the harness can move past the end of the first.
static void kernel(Program *program, const json_t *witness) {
    const SourceRange declared = probe_related(program, 2);
    const Token *name = probe_span(program, declared).first;
    if (!name || !witness_is(witness, "second.name", name->text) || !token_is(name + 1, "[") ||
        !token_is(name + 2, "]") || !token_is(name + 3, ";")) {
        program->refusal = "the second array has no declaration of its own";
        return;
    }
    g_autofree char *pointer =
        probe_is_in_function(name)
            ? g_strdup_printf(" auto *const %s = harness::moved(%s_in_place);", name->text, name->text)
            : g_strdup_printf("\n#define %s harness::moved(%s_in_place)", name->text, name->text);
    probe_after(program, declared.file, name, "_in_place");
    probe_after(program, declared.file, name + 3, pointer);
    program->symptom = "the kernel's results change when the second array is given bytes of its own";
    program->control = "it has them in both launches";
    harness_compare_two_runs(program, "the place of the second array");
    program_number(program, "kEach",
                   (witness_number(witness, "launch.shared_bytes", 16 * KIB, 0, MIB) + 127) / 128 * 128);
    program_slot(program, "tools", moved_array);
    program_slot(program, "shared", "2 * kEach");
    program_slot(
        program, "before_launch",
        "long long apart = run || kFixed ? kEach : 0;\n"
        "        SETUP(cudaMemcpyToSymbol(distance, &apart, sizeof apart));\n        leave_in_shared(0);");
}

const Generator dynamic_shared_alias_generator = {.pattern = pattern, .kernel = kernel};
