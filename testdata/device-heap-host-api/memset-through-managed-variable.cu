__managed__ unsigned *counters;

__global__ void create(int n) { counters = new unsigned[n]; }  // expect: device-heap-host-api

void reset(int n) {
  create<<<1, 1>>>(n);
  cudaDeviceSynchronize();
  cudaMemset(counters, 0, n * sizeof(unsigned));  // expect: device-heap-host-api
}
