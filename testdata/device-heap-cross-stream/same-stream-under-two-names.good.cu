__global__ void create(int **handle) { *handle = new int[32]; }
__global__ void fill(int **handle) { (*handle)[threadIdx.x] = 1; }

struct Context {
  cudaStream_t stream;
};

void run(int **handle) {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  const Context context{stream};
  create<<<1, 1, 0, stream>>>(handle);
  fill<<<1, 32, 0, context.stream>>>(handle);
}
