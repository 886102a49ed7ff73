// warp-mask: the witness's lanes call with its mask, and the outcome is compared with that of a full warp.
#include "analyzer/cuda/limits.h"
#include "driver/confirm/generator.h"
#include "driver/confirm/harness.h"

#include <string.h>

static const char code[] = R"cuda(
struct Seen { unsigned voters, got, sent; };

__device__ unsigned exchange(unsigned mask, unsigned value) { return ${exchange}; }

__global__ void collective(Seen *seen, unsigned salt) {
    unsigned lane = threadIdx.x, source = exchange(~0u, lane);
    if (!kFixed && !((kCalling & (kMask | 1u << kLane)) >> lane & 1)) return;
    unsigned mask = kFixed ? ~0u : kMask;
    unsigned voters = __ballot_sync(mask, 1), got = exchange(mask, lane + salt);
    if (lane == kLane) *seen = {voters, got, source + salt};
}

int main() {
    Seen *result = zeroed<Seen>();
    collective<<<1, 32>>>(result, 1000);
    WATCH(wait_for_gpu());
    Seen seen = fetch(result);
    unsigned awaited = kMask & ~kExited;
    if (awaited & ~seen.voters) symptom("the mask names lanes %#x, but lanes %#x took part", awaited, seen.voters);
    if (seen.got != seen.sent) symptom("lane %lld got %u instead of %u", kLane, seen.got, seen.sent);
    clean("lane %lld got the right value, and lanes %#x took part", kLane, seen.voters);
}
)cuda";

static const char width_code[] = R"cuda(
__global__ void spread(unsigned *sources, int width) {
    sources[threadIdx.x] = __shfl_sync(~0u, threadIdx.x, width - 1, width);
}

int main() {
    unsigned *sources = zeroed<unsigned>(32);
    int width = kFixed ? 8 : kWidth;
    spread<<<1, 32>>>(sources, width);
    WATCH(wait_for_gpu());
    for (int lane = 0; lane < 32; lane++) {
        unsigned last = lane / width * width + width - 1, source = fetch(sources + lane);
        if (source != last) symptom("lane %d got the value of lane %u, and not that of lane %u", lane, source, last);
    }
    clean("each lane got the value of the last of its %d lanes", width);
}
)cuda";

static const char wrap_shuffles[] = R"cuda(
__device__ char filler;

// What a shuffle takes from an absent lane is undefined. Here it is `filler`.
template <class T> __device__ T or_filler(int line, unsigned mask, int source, T value) {
    bool present = (__ballot_sync(mask, 1) & mask) >> source & 1;
    if (!present && is_flagged(line)) memset(&value, filler, sizeof value);
    return value;
}
template <class T> __device__ T checked__shfl_sync(unsigned mask, T value, int from, int line, int width = 32) {
    return or_filler(line, mask, thread_rank() % 32 / width * width + (from & (width - 1)), __shfl_sync(mask, value, from, width));
}
template <class T> __device__ T checked__shfl_up_sync(unsigned mask, T value, int by, int line, int width = 32) {
    int lane = thread_rank() % 32;
    return or_filler(line, mask, lane % width >= by ? lane - by : lane, __shfl_up_sync(mask, value, by, width));
}
template <class T> __device__ T checked__shfl_down_sync(unsigned mask, T value, int by, int line, int width = 32) {
    int lane = thread_rank() % 32;
    return or_filler(line, mask, lane % width + by < width ? lane + by : lane, __shfl_down_sync(mask, value, by, width));
}
template <class T> __device__ T checked__shfl_xor_sync(unsigned mask, T value, int by, int line, int width = 32) {
    int lane = thread_rank() % 32, other = (lane ^ by) % 32;
    return or_filler(line, mask, other / width <= lane / width ? other : lane, __shfl_xor_sync(mask, value, by, width));
}
)cuda";

static const char count_calls[] = R"cuda(
constexpr unsigned kWarps = 1024;
struct Calls { unsigned count[32], mask[32]; };
__device__ Calls calls[kWarps];
__device__ bool was_called;

// Notes a flagged call, and narrows its mask to the lanes that are there, or they could wait for ever.
struct Arrive {
    int line;
    __device__ unsigned operator()(unsigned mask = ~0u) const {
        if (!is_flagged(line)) return mask;
        was_called = true;
        unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
        unsigned warp = block * ((blockDim.x * blockDim.y * blockDim.z + 31) / 32) + thread_rank() / 32;
        if (warp < kWarps) calls[warp].count[thread_rank() % 32]++, calls[warp].mask[thread_rank() % 32] = mask;
        return __activemask();
    }
};
)cuda";

static const char compare_calls[] = R"cuda(for (int run = 0; run < ${fills}; run++) {
        launch(run);
        static Calls seen[kWarps];
        SETUP(cudaMemcpyFromSymbol(seen, calls, sizeof seen));
        bool is_watched;
        SETUP(cudaMemcpyFromSymbol(&is_watched, was_called, sizeof is_watched));
        if (!kFixed && run == ${fills} - 1 && !is_watched) END(2, "failed: no thread made the call on the flagged lines");
        unsigned threads = kFixed ? 1 : kBlock.x * kBlock.y * kBlock.z;
        for (unsigned warp = 0; warp < kWarps; warp++)
            for (unsigned lane = 0, first = warp % ((threads + 31) / 32) * 32; lane < 32; lane++) {
                unsigned count = seen[warp].count[lane], mask = seen[warp].mask[lane];
                if (count && !(mask >> lane & 1)) symptom("lane %u called with the mask %#x, which leaves it out", lane, mask);
                for (unsigned other = 0; other < 32 && first + other < threads; other++)
                    if ((mask & ~kExited) >> other & 1 && seen[warp].count[other] < count)
                        symptom("calls by lane %u that name lane %u: %u; calls by lane %u: %u", lane, other, count, other, seen[warp].count[other]);
            }
    }
    clean("every lane that a mask names made the call");)cuda";

static const char *shuffle_name(const json_t *witness) {
    static const char *const names[] = {"__shfl_sync", "__shfl_up_sync", "__shfl_down_sync",
                                        "__shfl_xor_sync"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (witness_is(witness, "call", names[i])) return names[i];
    return NULL;
}

static uint32_t lanes(const json_t *witness, const char *path, uint32_t fallback) {
    return (uint32_t)witness_number(witness, path, fallback, INT32_MIN, UINT32_MAX);
}

static void width_pattern(Program *program, const json_t *witness) {
    program->code = width_code;
    program->symptom = "a lane gets its value from outside its run of lanes";
    program->control = "the width is 8";
    program_number(program, "kWidth", witness_number(witness, "width", 12, 1, MAX_BLOCK_THREADS));
}

static void pattern(Program *program, const json_t *witness) {
    if (witness_is(witness, "problem", "bad-width")) {
        width_pattern(program, witness);
        return;
    }
    int64_t lane = witness_number(witness, "lane", 0, 0, 31);
    uint32_t calling = lanes(witness, "calling", 0xffff);
    if (!(calling >> lane & 1)) lane = MAX(g_bit_nth_lsf(calling, -1), 0);
    const bool lacks_source = witness_is(witness, "problem", "absent-source");
    const char *shuffle = lacks_source ? shuffle_name(witness) : NULL;
    // A library's call is made of shuffles, of which the one that reads the absent lane is enough.
    const int64_t operand = witness_number(witness, shuffle ? "operand" : "source_lane", 16, 0, 31);
    const int64_t width = shuffle ? witness_number(witness, "width", 32, 1, 32) : 32;
    if (lacks_source && !shuffle) shuffle = "__shfl_sync";

    program->code = code;
    program->symptom = "a named lane takes no part, or a lane gets a value that was never sent";
    program->control = "the whole warp makes the call";
    if (witness_is(witness, "problem", "caller-omitted")) program->sanitizer = SANITIZER_SYNCCHECK;
    program_define(program, "constexpr unsigned kMask = %#x, kCalling = %#x, kExited = %#x;",
                   lanes(witness, "mask", UINT32_MAX), calling | 1U << lane, lanes(witness, "exited", 0));
    program_number(program, "kLane", lane);
    program_number(program, "kOperand", operand);
    program_number(program, "kWidth", INT64_C(1) << g_bit_nth_msf((gulong)width, -1));
    program_slot(program, "exchange",
                 shuffle ? "${shuffle}(mask, value, kOperand, kWidth)" : "__syncwarp(mask), value");
    program_slot(program, "shuffle", shuffle ? shuffle : "");
}

// synccheck misses some wrong masks, and hangs with the kernel on others.
static void watch_masks(Program *program, const json_t *witness) {
    const char *call = witness_text(witness, "call", "");
    if (!g_regex_match_simple("^__[a-z_]+_sync\\z", call, 0, 0)) call = "__syncwarp";
    g_autofree char *macro = g_strdup_printf("%s(mask, ...)", call);
    g_autofree char *wrapper = g_strdup_printf("%s(harness::Arrive{__LINE__}(mask), ##__VA_ARGS__)", call);
    program->symptom = "the flagged call's mask leaves out its caller, or names a lane that doesn't call";
    // Only the first warps are counted.
    program->clean_is_open = dim3_volume(witness_dim3(witness, "launch.grid", (Dim3){1, 1, 1})) > 32;
    harness_control_alone(program);
    harness_flagged_lines(program);
    harness_interpose(program, macro, wrapper);
    program_define(program, "constexpr unsigned kExited = %#x;", lanes(witness, "exited", 0));
    harness_try_other_data(program);
    program_slot(program, "tools", count_calls);
    program_slot(program, "examine", compare_calls);
}

static void watch_sources(Program *program, const char *shuffle) {
    g_autofree char *macro = g_strdup_printf("%s(mask, value, operand, ...)", shuffle);
    g_autofree char *wrapper =
        g_strdup_printf("harness::checked%s(mask, value, operand, __LINE__, ##__VA_ARGS__)", shuffle);
    program->symptom = "the kernel's results depend on what it shuffles from an absent lane";
    program->control = "absent lanes give the same value in both launches";
    harness_flagged_lines(program);
    harness_interpose(program, macro, wrapper);
    program->clean_is_open = true; // The value may not change the results of this data.
    harness_compare_two_runs(program, "the value shuffled from an absent lane");
    program_slot(program, "tools", wrap_shuffles);
    program_slot(program, "before_launch",
                 "char value_of_absent_lanes = run && !kFixed ? 0x47 : 0;\n"
                 "        SETUP(cudaMemcpyToSymbol(filler, &value_of_absent_lanes, 1));");
}

static void kernel(Program *program, const json_t *witness) {
    const char *shuffle = shuffle_name(witness);
    if (strchr(witness_text(witness, "call", ""), ':'))
        program->refusal = "the mask is made inside a library";
    if (witness_is(witness, "problem", "bad-width") || witness_is(witness, "problem", "masks-differ"))
        program->refusal = "every lane makes the call, so counting the callers would show nothing";
    if (shuffle && witness_is(witness, "problem", "absent-source"))
        watch_sources(program, shuffle);
    else
        watch_masks(program, witness);
}

const Generator warp_mask_generator = {.pattern = pattern, .kernel = kernel};
