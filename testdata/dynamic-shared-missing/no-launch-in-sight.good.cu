extern "C" __global__ void broadcast_first(float *data) {
  extern __shared__ float first[];
  if (threadIdx.x == 0) first[0] = data[blockIdx.x * blockDim.x];
  __syncthreads();
  data[blockIdx.x * blockDim.x + threadIdx.x] = first[0];
}
