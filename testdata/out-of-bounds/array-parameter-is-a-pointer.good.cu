__device__ float trace(const float matrix[9]) { return matrix[0] + matrix[4] + matrix[8]; }
__device__ float last(float row[], int count) {
  row += count - 1;
  return *row;
}
__global__ void measure(float *out) {
  float matrix[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  out[threadIdx.x] = trace(matrix) + last(matrix, 9);
}
void run(float *out) { measure<<<1, 32>>>(out); }
