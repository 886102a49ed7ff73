struct Tensor {
  float *data = nullptr;
  bool owns = false;
  Tensor(size_t n) : owns(true) { cudaMalloc(&data, n * sizeof(float)); }
  Tensor(const Tensor &other) : data(other.data) {}
  ~Tensor() {
    if (owns) cudaFree(data);
  }
};

__global__ void clear(Tensor tensor) { tensor.data[threadIdx.x] = 0; }

int main() {
  Tensor tensor(32);
  clear<<<1, 32>>>(tensor);
  clear<<<1, 32>>>(tensor);
  return cudaDeviceSynchronize();
}
