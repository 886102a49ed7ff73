// incomplete-coverage: the buffer is filled with a mark before the launch, and the witness's element still
// holds it afterwards.
#include "driver/confirm/generator.h"
#include "driver/confirm/harness.h"

static const char code[] = R"cuda(
__global__ void fill(unsigned char *out) {
    long long start = blockIdx.x * kBlockBytes;
    for (long long i = start + threadIdx.x; i < start + kBlockBytes && i < kSize; i += blockDim.x) out[i] = 0;
}

int main() {
    unsigned char *out;
    SETUP(cudaMalloc(&out, kSize));
    SETUP(cudaMemset(out, 0x47, kSize));
    fill<<<kBlocks + kFixed, 256>>>(out);
    SETUP(wait_for_gpu());
    if (fetch(out + kOffset)) symptom("byte %lld of %lld still holds what it did before the launch", kOffset, kSize);
    clean("byte %lld of %lld is written", kOffset, kSize);
}
)cuda";

// The blocks along the short axis share out the bytes before the element, which belongs to `access.block`.
static void pattern(Program *program, const json_t *witness) {
    Reach reach = witness_access(witness, witness_size(witness, "allocated_bytes", 0), MAX_BUFFER_BYTES);
    reach.offset = MAX(reach.offset, 1);
    reach.size = MAX(reach.size, reach.offset + 1);
    Dim3 grid = witness_dim3(witness, "launch.grid", (Dim3){1, 1, 1});
    Dim3 owner = witness_dim3(witness, "access.block", grid);
    bool lacks_owner = owner.x >= grid.x || owner.y >= grid.y || owner.z >= grid.z;
    int64_t before = CLAMP(MAX(owner.x, MAX(owner.y, owner.z)), 1, reach.offset);
    int64_t block_bytes = reach.offset / before;
    program->code = code;
    program->symptom = "the element keeps what the buffer held before the launch";
    program->control = "the grid has one more block";
    program_number(program, "kSize", reach.size);
    program_number(program, "kOffset", reach.offset);
    program_number(program, "kBlockBytes", block_bytes);
    program_number(program, "kBlocks", reach.offset / block_bytes + !lacks_owner);
}

// The kernel might write one of the marks, but not both.
static const char look_for_marks[] = R"cuda(for (int run = 0; run < 2; run++) {
        launch(run);
        for (long long i = 0; i < kBytes; i++)
            if (fetch(buffers[kFlagged] + kOffset + i) != 0x47 + run) clean("byte %lld is written", kOffset + i);
    }
    symptom("byte %lld still holds what it did before the launch", kOffset);)cuda";

static void kernel(Program *program, const json_t *witness) {
    program->symptom = "the element keeps what the buffer held before the launch";
    program->extent = EXTENT_WHOLE;
    // A kernel with no guard overruns in the block that is added.
    harness_control_with_room(program, MIN(witness_size(witness, "allocated_bytes", 0), MAX_BUFFER_BYTES));
    program->control_is_fix = program->has_verified_fix;
    program->control = program->control_is_fix ? "the grid is rounded up, as by the finding's fix"
                                               : "the grid has one more block";
    program_dim3(program, "kCoveringGrid", witness_dim3(witness, "covering_grid", (Dim3){1, 1, 1}));
    program_number(program, "kOffset", witness_size(witness, "offset", 0));
    program_number(program, "kBytes", witness_number(witness, "bytes", 1, 1, KIB));
    program_slot(program, "shape", "kFixed ? kCoveringGrid : kGrid, kBlock");
    program_slot(program, "at_start",
                 "if (kFlagged < 0) END(2, \"failed: no argument leads to the buffer\");");
    program_slot(program, "before_launch",
                 "SETUP(cudaMemset(buffers[kFlagged] + kOffset, 0x47 + run, kBytes));");
    program_slot(program, "examine", look_for_marks);
}

const Generator incomplete_coverage_generator = {.pattern = pattern, .kernel = kernel};
