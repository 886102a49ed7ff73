#include <vector>

struct Layer {
  float *weights;
  explicit Layer(int count) { cudaMalloc(&weights, count * sizeof(float)); }
  ~Layer() { cudaFree(weights); }
};

int main() {
  std::vector<Layer> layers;
  layers.push_back(Layer(64));
  return cudaMemset(layers[0].weights, 0, 256); // expect: use-after-free
}
