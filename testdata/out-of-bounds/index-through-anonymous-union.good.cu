// A block's anonymous union is a local like any other.
__global__ void reverse(int *out) {
  __shared__ int tile[64];
  union {
    int index;
    float bits;
  };
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  index = 63 - threadIdx.x;
  out[threadIdx.x] = tile[index];
}

void run(int *out) { reverse<<<1, 64>>>(out); }
