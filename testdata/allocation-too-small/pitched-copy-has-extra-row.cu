void upload(const float *image, int width, int height) {
  float *device;
  size_t pitch;
  cudaMallocPitch(&device, &pitch, width * sizeof(float), height);  // expect: allocation-too-small
  cudaMemcpy2D(device, pitch, image, width * sizeof(float), width * sizeof(float), height + 1, cudaMemcpyHostToDevice);  // expect: allocation-too-small
  cudaFree(device);
}
