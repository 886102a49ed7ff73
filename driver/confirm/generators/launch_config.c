// launch-config: launches a kernel with the witness's grid and block, and asks whether it ran.
#include "driver/confirm/clusters.h"
#include "driver/confirm/generator.h"

#include <inttypes.h>

enum { MAX_GRID_YZ = 65535, MAX_RUN_BLOCKS = 1 << 20 };

static const char code[] = R"cuda(
__global__ void ${bounds}mark(int *ran) { *ran = 1; }

int main() {
    int *ran = zeroed<int>();
    mark<<<${shape}>>>(ran);
    WATCH(cudaGetLastError());
    SETUP(cudaDeviceSynchronize());
    if (!fetch(ran)) symptom("the kernel never ran");
    clean("the kernel ran");
}
)cuda";

// A launch that the GPU accepts runs every block, so the axes that are within their limits are kept short.
static Dim3 shorten_legal_axes(Dim3 grid) {
    if (dim3_volume(grid) <= MAX_RUN_BLOCKS) return grid;
    return (Dim3){grid.x > INT32_MAX ? grid.x : MIN(grid.x, 1024),
                  grid.y > MAX_GRID_YZ ? grid.y : MIN(grid.y, 32),
                  grid.z > MAX_GRID_YZ ? grid.z : MIN(grid.z, 32)};
}

static Dim3 fit_grid(Dim3 grid) {
    return shorten_legal_axes(
        (Dim3){CLAMP(grid.x, 1, INT32_MAX), CLAMP(grid.y, 1, MAX_GRID_YZ), CLAMP(grid.z, 1, MAX_GRID_YZ)});
}

static int64_t thread_limit(const json_t *witness) {
    return witness_is(witness, "problem", "launch-bounds")
               ? witness_number(witness, "limit", 1, 1, MAX_BLOCK_THREADS)
               : MAX_BLOCK_THREADS;
}

static void describe(Program *program, const json_t *witness) {
    Dim3 grid = witness_dim3(witness, "launch.grid", (Dim3){1, 1, 1});
    Dim3 block = witness_dim3(witness, "launch.block", (Dim3){1, 1, 1});
    bool swapped = witness_is(witness, "problem", "swapped");
    program->symptom = "the launch is refused";
    program->control = swapped ? "grid and block change places" : "the shape is within the limits";
    program_dim3(program, "kGivenGrid", shorten_legal_axes(grid));
    program_dim3(program, "kGivenBlock", block);
    program_dim3(program, "kLegalGrid", fit_grid(swapped ? block : grid));
    program_dim3(program, "kLegalBlock", dim3_fit_block(swapped ? grid : block, thread_limit(witness)));
    program_slot(program, "shape", "kFixed ? kLegalGrid : kGivenGrid, kFixed ? kLegalBlock : kGivenBlock");
}

static void pattern(Program *program, const json_t *witness) {
    if (witness_field(witness, "cluster")) {
        cluster_shape_pattern(program, witness);
        return;
    }
    g_autofree char *bounds = g_strdup_printf("__launch_bounds__(%" PRId64 ") ", thread_limit(witness));
    program->code = code;
    program_slot(program, "bounds", witness_is(witness, "problem", "launch-bounds") ? bounds : "");
    describe(program, witness);
}

static const char try_shape[] = R"cuda(fill_stores(0);
    if (cudaError_t refusal = start(call, ${shape}, allow_shared(call, kFixed ? 0 : kSharedBytes)))
        symptom("the launch returned %s", cudaGetErrorName(refusal));
    clean("the launch was accepted");)cuda";

static void kernel(Program *program, const json_t *witness) {
    describe(program, witness);
    program_slot(program, "examine", try_shape);
    if (witness_field(witness, "cluster")) program->refusal = "the harness launches no clusters";
}

const Generator launch_config_generator = {.pattern = pattern, .kernel = kernel};
