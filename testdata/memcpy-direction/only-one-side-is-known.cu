// The source is the caller's, but a stack variable can't be a device destination.
float read_scalar(const float *device) {
  float value;
  cudaMemcpy(&value, device, sizeof value, cudaMemcpyHostToDevice);  // expect: memcpy-direction
  return value;
}
