struct Workspace {
  int *scratch, *output;
};

__global__ void prepare(Workspace *workspace) { workspace->scratch = new int[8]; }

int main() {
  Workspace host = {}, *device;
  cudaMalloc(&host.output, 8 * sizeof(int));
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, &host, sizeof host, cudaMemcpyHostToDevice);
  prepare<<<1, 1>>>(device);
  cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
  return cudaFree(host.output);
}
