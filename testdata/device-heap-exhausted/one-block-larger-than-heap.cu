__device__ float *grid_cells;

__global__ void create(int side) { grid_cells = (float *)malloc(sizeof(float) * side * side); }  // expect: device-heap-exhausted

int main() {
  create<<<1, 1>>>(2048);  // expect: device-heap-exhausted
  return cudaDeviceSynchronize();
}
