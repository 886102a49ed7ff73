__device__ int global_id() { return blockIdx.x * blockDim.x + threadIdx.x; }  // expect: child-grid-single-thread

__global__ void bump(int *counts) { atomicAdd(&counts[global_id()], 1); }
__global__ void parent(int *counts) { bump<<<dim3(1, 1), dim3(1)>>>(counts); }  // expect: child-grid-single-thread

void run(int *counts) { parent<<<2, 16>>>(counts); }
