__global__ void reverse_blocks(float *x, int n) {
  __shared__ float row[128];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    row[threadIdx.x] = x[i];
    __syncthreads();
    x[i] = row[127 - threadIdx.x];
  }
}

void fixed(float *x) { reverse_blocks<<<10, 128>>>(x, 1024); }
void whole_rows(float *x, int rows) { reverse_blocks<<<rows, 128>>>(x, rows * 128); }
