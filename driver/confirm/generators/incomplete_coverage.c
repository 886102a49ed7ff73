// incomplete-coverage: the buffer is filled with a mark before the launch, and the witness's element still
// holds it afterwards.
#include "driver/confirm/generator.h"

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

const Generator incomplete_coverage_generator = {.pattern = pattern};
