__global__ void create_rows(float **rows) { rows[threadIdx.x] = new float[8]; }  // expect: device-heap-host-api

template <class T> void upload(T *to, const T *from, int n) { cudaMemcpyAsync(to, from, n * sizeof(T), cudaMemcpyHostToDevice); }  // expect: device-heap-host-api

int main() {
  float **device_rows, *rows[4];
  const float ones[4] = {1, 1, 1, 1};
  cudaMalloc(&device_rows, sizeof rows);
  create_rows<<<1, 4>>>(device_rows);
  cudaMemcpy(rows, device_rows, sizeof rows, cudaMemcpyDeviceToHost);
  upload(rows[2] + 4, ones, 4);  // expect: device-heap-host-api
  return cudaDeviceSynchronize();
}
