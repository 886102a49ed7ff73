extern __device__ void team_barrier();

__global__ void reverse(float *x) {
  __shared__ float row[128];
  row[threadIdx.x] = x[threadIdx.x];
  team_barrier();
  x[threadIdx.x] = row[127 - threadIdx.x];
}

void run(float *x) { reverse<<<1, 128>>>(x); }
