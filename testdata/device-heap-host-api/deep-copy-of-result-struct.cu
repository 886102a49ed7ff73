struct Result {
  int count;
  float *values;
};

__global__ void solve(Result *result) {
  result->count = 16;
  result->values = (float *)malloc(16 * sizeof(float));  // expect: device-heap-host-api
}

int main() {
  Result *device, host;
  float values[16];
  cudaMalloc(&device, sizeof(Result));
  solve<<<1, 1>>>(device);
  cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
  return cudaMemcpy(values, host.values, sizeof values, cudaMemcpyDeviceToHost);  // expect: device-heap-host-api
}
