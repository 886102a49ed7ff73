struct Pipeline {
  cudaStream_t compute, download;
  float *loss;
  Pipeline() {
    cudaStreamCreate(&compute);
    cudaStreamCreate(&download);
    cudaMallocHost(&loss, sizeof(float));
  }
  float fetch(const float *device) {
    cudaMemcpyAsync(loss, device, sizeof(float), cudaMemcpyDeviceToHost, download);  // expect: missing-sync
    cudaStreamSynchronize(compute);
    return *loss;  // expect: missing-sync
  }
};

float run(const float *device) { return Pipeline().fetch(device); }
