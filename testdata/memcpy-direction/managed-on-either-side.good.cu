int main() {
  float host[4] = {}, *managed, *device;
  cudaMallocManaged(&managed, sizeof host);
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(managed, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemcpy(device, managed, sizeof host, cudaMemcpyHostToDevice);
  cudaMemcpy(managed, device, sizeof host, cudaMemcpyDeviceToHost);
  return cudaMemcpy(host, managed, sizeof host, cudaMemcpyDeviceToHost);
}
