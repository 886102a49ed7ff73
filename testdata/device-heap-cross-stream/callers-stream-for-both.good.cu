__global__ void create(int **handle) { *handle = new int[32]; }
__global__ void fill(int **handle) { (*handle)[threadIdx.x] = 1; }

cudaStream_t current_stream();

void run(int **handle) {
  create<<<1, 1, 0, current_stream()>>>(handle);
  fill<<<1, 32, 0, current_stream()>>>(handle);
}
