template <class Body> __global__ void for_each(Body body) { body(threadIdx.x); }

struct Layer {
  float *weights;
  float rate = 0.1f;
  void decay() {
    for_each<<<1, 64>>>([this] __device__(int i) { weights[i] *= rate; });  // expect: host-pointer-in-kernel
  }
};

int main() {
  Layer layer;
  cudaMalloc(&layer.weights, 64 * sizeof(float));
  layer.decay();  // expect: host-pointer-in-kernel
  return cudaDeviceSynchronize();
}
