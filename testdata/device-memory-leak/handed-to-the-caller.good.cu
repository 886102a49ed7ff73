struct Model {
  float *weights;
};

float *make_buffer(size_t bytes) {
  float *buffer;
  cudaMalloc(&buffer, bytes);
  return buffer;
}

void model_init(Model *model) { cudaMalloc(&model->weights, 4096); }
