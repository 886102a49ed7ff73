struct Layer {
  float *weights, *biases;
  Layer() {
    cudaMalloc(&weights, 4096);
    cudaMalloc(&biases, 64);  // expect: device-memory-leak
  }
  ~Layer() { cudaFree(weights); }
};

void train() { Layer layer; }
