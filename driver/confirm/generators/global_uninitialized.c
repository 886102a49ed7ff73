// global-uninitialized: writes the witness's share of a new buffer and reads all of it, twice, after the
// memory's last owner has left different bytes there. A small block beside it keeps the driver from clearing
// the pages.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
__global__ void add_up(const unsigned char *data, unsigned long long *sum) {
    for (long long i = threadIdx.x; i < kSize; i += blockDim.x) atomicAdd(sum, (unsigned long long)data[i]);
}

static unsigned long long sum_after(int left_behind, unsigned long long *sum) {
    unsigned char *earlier, *data;
    SETUP(cudaMalloc(&earlier, kSize));
    SETUP(cudaMemset(earlier, left_behind, kSize));
    SETUP(cudaFree(earlier));
    SETUP(cudaMalloc(&data, kSize));
    if (data != earlier) END(2, "failed: the driver did not hand out the same memory again");
    std::vector<unsigned char> ones(kSize, 1);
    SETUP(cudaMemcpy(data, ones.data(), kFixed ? kSize : kWritten, cudaMemcpyHostToDevice));
    SETUP(cudaMemset(sum, 0, sizeof *sum));
    add_up<<<1, 256>>>(data, sum);
    SETUP(wait_for_gpu());
    SETUP(cudaFree(data));
    return fetch(sum);
}

int main() {
    unsigned long long *sum = zeroed<unsigned long long>();
    unsigned long long first = sum_after(2, sum), second = sum_after(3, sum);
    if (first != second) symptom("the same steps gave %llu and then %llu", first, second);
    clean("the result does not depend on what the memory held");
}
)cuda";

enum { MAX_SIZE = 64 * 1024 };

static void pattern(Program *program, const json_t *witness) {
    const int64_t size = MAX(witness_size(witness, "allocated_bytes", 1024), 1);
    const int64_t unwritten = size - MIN(witness_size(witness, "written_bytes", 0), size);
    program->code = code;
    program->symptom = "the result depends on what the memory held before it was allocated";
    program->control = "the whole buffer is written first";
    program_number(program, "kSize", MIN(size, MAX_SIZE));
    program_number(program, "kWritten", MIN(size, MAX_SIZE) - MIN(unwritten, MAX_SIZE));
}

const Generator global_uninitialized_generator = {.pattern = pattern};
