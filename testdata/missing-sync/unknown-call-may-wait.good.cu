void finish_step();

__global__ void fill(int *x) { x[threadIdx.x] = 1; }

int main() {
  int *x;
  cudaMallocManaged(&x, 32 * sizeof(int));
  fill<<<1, 32>>>(x);
  finish_step();
  return x[0];
}
