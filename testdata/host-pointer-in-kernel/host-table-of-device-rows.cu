__global__ void clear_rows(float **rows) { rows[blockIdx.x][threadIdx.x] = 0; }  // expect: host-pointer-in-kernel

int main() {
  float *rows[3];
  for (float *&row : rows) cudaMalloc(&row, 64 * sizeof(float));
  clear_rows<<<3, 64>>>(rows);  // expect: host-pointer-in-kernel
  return cudaDeviceSynchronize();
}
