// missing-fence: pairs of threads hand a message over many times, with the witness's fence, and count the
// words that arrive after their flag. No delay can force that, so a clean run says only that this GPU hid it.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
constexpr int kPairs = 32, kRounds = 5000, kWords = 64, kStride = 1056;

__device__ bool await(volatile int *flag, int round) {
    for (long long end = clock64() + 1500000000LL; *flag < round;)
        if (clock64() > end) return false;
    return true;
}

// The compiler keeps these where they are, so that only the hardware can reorder them.
__device__ void store(int *at, int value) { asm volatile("st.global.s32 [%0], %1;" :: "l"(at), "r"(value) : "memory"); }
__device__ int load(int *at) {
    int value;
    if (kLacksRelease) return *(volatile int *)at;
    asm volatile("ld.global.ca.s32 %0, [%1];" : "=r"(value) : "l"(at) : "memory");
    return value;
}

__device__ void fence(bool is_flagged) {
    if (kFixed || !is_flagged) __threadfence();
    else { ${fence} }
}

// counts[0] is of stale words, and counts[1] of waits that ran out of time.
__global__ void relay(int *messages, int *flags, int *counts) {
    if (threadIdx.x % 32) return;
    int pair = blockIdx.x % kPairs, stale = 0, *message = messages + pair * kWords * kStride;
    bool sends = kOneBlock ? threadIdx.x == 0 : blockIdx.x < kPairs;
    volatile int *ready = flags + pair * kStride, *done = ready + kStride / 2;
    for (int round = 1; round <= kRounds; round++) {
        if (!await(sends ? done : ready, round - sends)) { atomicAdd(counts + 1, 1); break; }
        if (sends) {
            for (int i = 0; i < kWords; i++) store(message + i * kStride, round);
            fence(kLacksRelease);
            *ready = round;
        } else {
            if (kFixed || !kLacksRelease) fence(true);
            for (int i = kWords; i-- > 0;) stale += load(message + i * kStride) < round;
            *done = round;
        }
    }
    atomicAdd(counts, stale);
}

int main() {
    int *messages = zeroed<int>(kPairs * kWords * kStride), *flags = zeroed<int>(kPairs * kStride), *counts = zeroed<int>(2);
    relay<<<kOneBlock ? kPairs : 2 * kPairs, kOneBlock ? 64 : 32>>>(messages, flags, counts);
    SETUP(wait_for_gpu());
    if (fetch(counts + 1)) END(2, "failed: a wait ran out of time");
    if (fetch(counts)) symptom("%d words were still old after their flag had come, in %d hand-overs", fetch(counts), kPairs * kRounds);
    clean("no word was old in %d hand-overs%s", kPairs * kRounds, kFixed ? "" : "; ${limit}");
}
)cuda";

static const char *flagged_fence(const json_t *witness) {
    if (witness_is(witness, "scope", "block")) return "__threadfence_block();";
    return witness_is(witness, "scope", "device") ? "__threadfence();" : "";
}

static const char *limit_of(const json_t *witness) {
    if (witness_is(witness, "needed_scope", "block"))
        return "the threads of a block share one cache, so a GPU won't show this race, but the compiler may "
               "still reorder the accesses";
    if (witness_is(witness, "needed_scope", "system"))
        return "another block stood for the host or the other GPU, and won't show this race";
    return "the memory model allows it, but this GPU did not show it";
}

static void pattern(Program *program, const json_t *witness) {
    program->code = code;
    program->symptom = "a thread sees the flag, and then the data's old value";
    program->control = "both sides have __threadfence()";
    program_flag(program, "kLacksRelease", !witness_is(witness, "lacks", "acquire"));
    program_flag(program, "kOneBlock", witness_is(witness, "needed_scope", "block"));
    program_slot(program, "fence", flagged_fence(witness));
    program_slot(program, "limit", limit_of(witness));
}

const Generator missing_fence_generator = {.pattern = pattern};
