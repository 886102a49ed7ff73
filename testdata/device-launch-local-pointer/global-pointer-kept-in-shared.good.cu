__global__ void child(float *row) { row[threadIdx.x] = 0; }

__global__ void parent(float *matrix) {
  __shared__ float *row;
  if (threadIdx.x == 0) {
    row = matrix + blockIdx.x * 32;
    float *candidates[2] = {row, nullptr};
    child<<<1, 32>>>(candidates[0]);
  }
}

void run(float *matrix) { parent<<<4, 32>>>(matrix); }
