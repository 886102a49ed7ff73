// A parent and its children hand blocks over through memory.
__global__ void build(int **slot) { *slot = new int[64](); }
__global__ void use(int **slot, int *out) { out[threadIdx.x] = (*slot)[threadIdx.x]; }
__device__ int *table;
__global__ void fill_table() { table = (int *)malloc(256); }
__global__ void read_table(int *out) { out[threadIdx.x] = table[threadIdx.x]; }

__global__ void forgets(int **slot, int *out) {
  build<<<1, 1, 0, cudaStreamFireAndForget>>>(slot);
  use<<<1, 64, 0, cudaStreamFireAndForget>>>(slot, out);  // expect: device-heap-cross-stream
}
__global__ void by_variable(int *out) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  fill_table<<<1, 1, 0, stream>>>();
  read_table<<<1, 64>>>(out);  // expect: device-heap-cross-stream #2
}
__global__ void allocates_itself(int **slot, int *out) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMalloc(slot, 256);
  use<<<1, 64, 0, stream>>>(slot, out);  // expect: device-heap-cross-stream #3
}
__global__ void leaves_it_to_a_child(int **slot) { build<<<1, 1>>>(slot); }

int main() {
  int **slots, *out;
  cudaMalloc(&slots, 3 * sizeof *slots);
  cudaMalloc(&out, 256);
  forgets<<<1, 1>>>(slots, out);
  by_variable<<<1, 1>>>(out);
  allocates_itself<<<1, 1>>>(slots + 1, out);
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  leaves_it_to_a_child<<<1, 1, 0, first>>>(slots + 2);
  use<<<1, 64, 0, second>>>(slots + 2, out);  // expect: device-heap-cross-stream #4
}
