// The rules on speed. Each program times the flagged form against the mended one; its control times the
// mended form against itself.
#include "driver/confirm/generator.h"

#include <inttypes.h>

enum { LANES = 32, LINE_BYTES = 128 };

static const char timing[] = R"cuda(
// The best of several runs, in milliseconds.
static float time_of(bool flagged) {
    cudaEvent_t start, stop;
    SETUP(cudaEventCreate(&start));
    SETUP(cudaEventCreate(&stop));
    float best = HUGE_VAL, taken;
    for (int run = 0; run < 5; run++) {
        SETUP(cudaEventRecord(start));
        work(flagged);
        SETUP(cudaEventRecord(stop));
        SETUP(wait_for_gpu());
        SETUP(cudaEventElapsedTime(&taken, start, stop));
        best = fminf(best, taken);
    }
    return best;
}

int main(int argument_count, char **) {
    ${count}
    const float mended = time_of(false), ratio = time_of(!kFixed) / mended;
    if (ratio > 1.1f) symptom("it takes %.1f times as long as its mended form", ratio);
    clean("it takes %.2f times as long as the mended form", ratio);
}
)cuda";

static const char traffic_code[] = R"cuda(
struct Lanes { int offsets[32]; };
constexpr int kWindow = 4096, kBufferBytes = 16 << 20;

__device__ __forceinline__ void touch_once(char *global, int offset) {
    __shared__ __align__(128) char shared[kWindow];
    const size_t at = kInShared ? __cvta_generic_to_shared(shared + offset) : __cvta_generic_to_global(global + offset);
    asm volatile("{ .reg .b32 r<4>; mov.b32 r0, 0; mov.b32 r1, 0; mov.b32 r2, 0; mov.b32 r3, 0; ${instruction}; }" ::"l"(at) : "memory");
}

__global__ void counted(char *global, Lanes lanes) {
    if (lanes.offsets[threadIdx.x] >= 0) touch_once(global, lanes.offsets[threadIdx.x]);
}

__global__ void repeated(char *global, Lanes lanes, int span) {
    const int offset = lanes.offsets[threadIdx.x % 32], warp = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    if (offset < 0) return;
#pragma unroll 8
    for (unsigned round = 0; round < 1024; round++)
        touch_once(global + ((warp * 1024 + round) * span & (kBufferBytes - 1)), offset);
}

static char *buffer() {
    static char *global = zeroed<char>(kBufferBytes + kWindow);
    return global;
}

static Lanes lanes_of(bool flagged) {
    Lanes lanes = {{${offsets}}};
    for (int lane = 0; !flagged && lane < 32; lane++)
        if (lanes.offsets[lane] >= 0) lanes.offsets[lane] = lane * kBytes;
    return lanes;
}

static void work(bool flagged) { repeated<<<1024, 256>>>(buffer(), lanes_of(flagged), flagged ? kWindow : 32 * kBytes); }
${timing})cuda";

static const char precision_code[] = R"cuda(
template <class Real> __global__ void iterate(float *values) {
    float x = values[threadIdx.x];
    for (int round = 0; round < 4096; round++) x = ${expression};
    values[threadIdx.x] = x;
}

static void work(bool flagged) {
    static float *values = zeroed<float>(256);
    (flagged ? iterate<double> : iterate<float>)<<<1024, 256>>>(values);
}
${timing})cuda";

static const char shape_code[] = R"cuda(
constexpr int kItems = 4 << 20;

__global__ void refine(float *values) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < kItems; i += gridDim.x * blockDim.x) {
        float x = values[i];
        for (int round = 0; round < 64; round++) x = x * x + 0.25f;
        values[i] = x;
    }
}

static void work(bool flagged) {
    static float *values = zeroed<float>(kItems);
    SETUP(cudaFuncSetAttribute(refine, cudaFuncAttributeMaxDynamicSharedMemorySize, kSharedBytes));
    if (flagged) refine<<<kBlocks, kThreads, kSharedBytes>>>(values);
    else refine<<<kItems / 4 / 256, 256>>>(values);
}
${timing})cuda";

static const char loop_code[] = R"cuda(
__global__ void step(int *value) { *value += 1; }

static void work(bool flagged) {
    static int *kept = zeroed<int>();
    for (int round = 0; round < 200; round++) {
        int *value = kept, seen;
        if (flagged && kAllocates) SETUP(cudaMalloc(&value, 4 << 20));
        step<<<1, 1>>>(value);
        if (!flagged) continue;
        SETUP(kAllocates ? cudaFree(value) : kCopies ? cudaMemcpy(&seen, value, sizeof seen, cudaMemcpyDeviceToHost)
                                                     : cudaDeviceSynchronize());
    }
}
${timing})cuda";

static void time_against(Program *program, const char *code, const char *mended) {
    program->code = code;
    program->symptom = mended;
    program->control = "the mended form is timed against itself";
    program_slot(program, "timing", timing);
    program_slot(program, "count", "");
}

// Lines of 128 bytes are moved together, which changes neither the sectors nor the banks.
static char *packed_offsets(const json_t *offsets, int64_t bytes) {
    GString *text = g_string_new(NULL);
    uint64_t lines[LANES];
    size_t count = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        const json_t *given = json_array_get(offsets, lane);
        const uint64_t offset = (uint64_t)json_integer_value(given) & ~(uint64_t)(bytes - 1);
        size_t line = 0;
        lines[count] = offset / LINE_BYTES;
        while (lines[line] != lines[count]) line++;
        count += line == count;
        g_string_append_printf(text, "%s%" PRId64, lane ? ", " : "",
                               json_is_integer(given) ? (int64_t)(line * LINE_BYTES + offset % LINE_BYTES)
                                                      : -1);
    }
    return g_string_free(text, false);
}

static void time_traffic(Program *program, const json_t *witness, bool is_shared) {
    static const char *const WIDTHS[][2] = {
        {"u8", "r0"}, {"u16", "r0"}, {"b32", "r0"}, {"v2.b32", "{r0, r1}"}, {"v4.b32", "{r0, r1, r2, r3}"}};
    const guint rank = g_bit_storage((gulong)witness_number(witness, "bytes", 4, 1, 16)) - 1;
    const bool writes = witness_flag(witness, "writes", false);
    const char *space = is_shared ? "shared" : "global";
    g_autofree char *offsets = packed_offsets(witness_field(witness, "offsets"), 1 << rank);
    g_autofree char *instruction =
        writes ? g_strdup_printf("st.volatile.%s.%s [%%0], %s", space, WIDTHS[rank][0], WIDTHS[rank][1])
               : g_strdup_printf("ld.volatile.%s.%s %s, [%%0]", space, WIDTHS[rank][0], WIDTHS[rank][1]);
    time_against(program, traffic_code, "the warp's access takes longer than one to neighbouring elements");
    program_slot(program, "offsets", offsets);
    program_slot(program, "instruction", instruction);
    program_slot(program, "count",
                 "if (argument_count > 1) {\n        counted<<<1, 32>>>(buffer(), lanes_of(!kFixed));\n"
                 "        return wait_for_gpu();\n    }");
    program_number(program, "kBytes", 1 << rank);
    program_flag(program, "kInShared", is_shared);
    static const Counter COUNTERS[2][2] = {
        {{"l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum", "sectors"},
         {"l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum", "sectors"}},
        {{"l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum", "passes"},
         {"l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum", "passes"}}};
    program->counter = &COUNTERS[is_shared][writes];
}

static void global_access(Program *program, const json_t *witness) {
    time_traffic(program, witness, false);
}

static void bank_conflict(Program *program, const json_t *witness) {
    time_traffic(program, witness, true);
}

static void double_precision(Program *program, const json_t *witness) {
    g_autoptr(GString) expression = g_string_new("x");
    for (int64_t left = witness_number(witness, "operations", 1, 0, 8); left > 0; left--) {
        g_string_prepend_c(expression, '(');
        g_string_append(expression, left % 2 ? " * Real(0.9))" : " + Real(0.1))");
    }
    time_against(program, precision_code, "the loop takes longer than with float literals");
    program_slot(program, "expression", expression->str);
}

static void launch_shape(Program *program, const json_t *witness) {
    const int64_t threads = witness_number(witness, "threads", 1, 1, MAX_BLOCK_THREADS);
    time_against(program, shape_code, "the same work takes longer than in many blocks of 256 threads");
    program_number(program, "kThreads", threads);
    program_number(program, "kSharedBytes", witness_number(witness, "shared_bytes", 0, 0, 227 * KIB));
    program_number(program, "kBlocks",
                   witness_is(witness, "problem", "few-blocks") ? witness_number(witness, "blocks", 1, 1, MIB)
                                                                : MIB / threads);
}

static void host_loop(Program *program, const json_t *witness) {
    time_against(program, loop_code, "a loop of short launches takes longer than without the call");
    program_flag(program, "kAllocates", witness_is(witness, "problem", "allocation"));
    program_flag(program, "kCopies", witness_is(witness, "problem", "copy"));
}

const Generator slow_global_access_generator = {.pattern = global_access};
const Generator slow_bank_conflict_generator = {.pattern = bank_conflict};
const Generator slow_double_precision_generator = {.pattern = double_precision};
const Generator slow_launch_shape_generator = {.pattern = launch_shape};
const Generator slow_host_loop_generator = {.pattern = host_loop};
