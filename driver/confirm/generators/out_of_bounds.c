// out-of-bounds. memcheck sees an overrun of global memory. Other arrays get guards on both sides, since it
// sees only what leaves the whole of shared or local memory.
#include "driver/confirm/generator.h"
#include "driver/confirm/watches.h"

static const char global_code[] = R"cuda(
__global__ void use(char *buffer) {
    if (thread_rank() == kThread && (!kFixed || kInside)) touch<Element>(buffer + kOffset, kBytes, kWrites);
}

int main() {
    use<<<1, kBlock>>>((char *)allocate(kSize));
    SETUP(cudaGetLastError());
    WATCH(cudaDeviceSynchronize());
    clean("the kernel ran to its end");
}
)cuda";

static const char guarded_code[] = R"cuda(
constexpr char kGuard = 0x5a;
struct alignas(16) Guarded { char before[kGuardBytes], array[kSize], after[kGuardBytes]; };
${constant}
__global__ void use(int *strays) {
    if (thread_rank() != kThread) return;
    ${declaration}
    volatile char *at = (volatile char *)memory.array + kOffset;
    if (kFixed && !kInside) return;
    if (kWrites) touch<Element>((char *)at, kBytes, true);
    else for (int i = 0; i < kBytes; i++) *strays += at[i] == kGuard;
    for (int i = 0; i < kGuardBytes; i++)
        *strays += (((volatile char *)memory.before)[i] != kGuard) + (((volatile char *)memory.after)[i] != kGuard);
}

int main() {
    int *strays = zeroed<int>();
    ${upload}use<<<1, kBlock>>>(strays);
    SETUP(wait_for_gpu());
    if (fetch(strays)) symptom("thread %lld %s %d bytes of a neighbour", kThread, kWrites ? "changed" : "read", fetch(strays));
    clean("the array's neighbours were left alone");
}
)cuda";

#define SET_GUARDS(name) "memset(&" name ", kGuard, sizeof " name ");\n    memset(" name ".array, 0, kSize);"

static bool is_global(const json_t *witness) {
    return !witness_is(witness, "memory", "shared") && !witness_is(witness, "memory", "local") &&
           !witness_is(witness, "memory", "constant");
}

static void guard_array(Program *program, const json_t *witness, Reach reach) {
    bool constant = witness_is(witness, "memory", "constant");
    int64_t overrun = MAX(-reach.offset, reach.offset + reach.bytes - reach.size);
    program->code = guarded_code;
    program_number(program, "kGuardBytes", (MAX(overrun, 0) + 16) / 16 * 16);
    program_slot(program, "constant", constant ? "__constant__ Guarded memory;\n" : "");
    program_slot(program, "upload",
                 constant
                     ? "static Guarded initial;\n    " SET_GUARDS(
                           "initial") "\n    "
                                      "SETUP(cudaMemcpyToSymbol(memory, &initial, sizeof initial));\n    "
                     : "");
    program_slot(program, "declaration",
                 constant ? "" : "${space}Guarded memory;\n    " SET_GUARDS("memory"));
    program_slot(program, "space", witness_is(witness, "memory", "shared") ? "__shared__ " : "");
}

static void pattern(Program *program, const json_t *witness) {
    Dim3 block = witness_block(witness);
    int64_t max_size = witness_is(witness, "memory", "local") ? KIB : 12 * KIB;
    Reach reach = witness_access(witness, MAX(witness_size(witness, "allocated_bytes", 256), 1),
                                 is_global(witness) ? MAX_BUFFER_BYTES : max_size);
    program->symptom = "the access lands outside the buffer";
    program->control = "the index is checked before the access";
    program_element(program, witness_text(witness, "access.element_type", NULL), reach.offset | reach.bytes);
    program_dim3(program, "kBlock", block);
    program_number(program, "kThread", witness_thread(witness, "access.thread", block, 0));
    program_flag(program, "kWrites",
                 !witness_is(witness, "access.access", "read") && !witness_is(witness, "memory", "constant"));
    program_reach(program, reach);
    program_define(program, "constexpr bool kInside = kOffset >= 0 && kOffset + kBytes <= kSize;");
    if (is_global(witness)) {
        program->code = global_code;
        program->sanitizer = SANITIZER_MEMCHECK;
        calls_allocator(program, "allocate", witness_is(witness, "memory", "managed") ? "managed" : "device");
    } else {
        guard_array(program, witness, reach);
    }
}

const Generator out_of_bounds_generator = {.pattern = pattern, .kernel = watch_overrun};
