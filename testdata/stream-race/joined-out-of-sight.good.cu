__global__ void bump(int *x) { x[threadIdx.x] += 1; }

struct Context {
  cudaStream_t stream;
};
void join(cudaStream_t before, cudaStream_t after);

void run(const Context &context, int *x) {
  cudaStream_t side;
  cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
  cudaMemsetAsync(x, 0, 128, side);
  join(side, context.stream);
  bump<<<1, 32, 0, context.stream>>>(x);
}
