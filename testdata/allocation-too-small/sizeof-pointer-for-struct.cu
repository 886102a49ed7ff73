struct Camera {
  float origin[3], direction[3], aperture;
};

Camera *to_device(const Camera &camera) {
  Camera *copy;
  cudaMalloc(&copy, sizeof(copy));  // expect: allocation-too-small
  cudaMemcpy(copy, &camera, sizeof(Camera), cudaMemcpyHostToDevice);  // expect: allocation-too-small
  return copy;
}
