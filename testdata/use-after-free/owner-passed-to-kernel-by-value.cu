// The launch makes a copy on the host, whose destructor frees the buffer.
struct Tensor {
  float *data;
  Tensor() { cudaMalloc(&data, 32 * sizeof(float)); }
  ~Tensor() { cudaFree(data); }  // expect: use-after-free
};

__global__ void clear(Tensor tensor) { tensor.data[threadIdx.x] = 0; }

int main() {
  Tensor tensor;
  clear<<<1, 32>>>(tensor);  // expect: use-after-free
}
