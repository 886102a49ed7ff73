// Every thread stores the same value before it reads it, so no read can see another.
using Filter = int (*)(int);
__device__ int twice(int x) { return 2 * x; }
__device__ Filter filters[] = {twice};
__device__ Filter current;

__global__ void apply(int *data) {
  current = filters[0];
  int &own = data[blockIdx.x * blockDim.x + threadIdx.x];
  own = current(own);
}
void launch(int *data) { apply<<<4, 64>>>(data); }
