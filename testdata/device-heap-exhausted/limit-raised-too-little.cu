template <class T> struct Stack {
  T *items;
  __device__ explicit Stack(int capacity) { items = new T[capacity]; }  // expect: device-heap-exhausted
  __device__ ~Stack() { delete[] items; }
};

__global__ void search(long long *out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  Stack<long long> open(2048);  // expect: device-heap-exhausted
  open.items[0] = i;
  out[i] = open.items[0];
}

int main() {
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 * 1024 * 1024);
  long long *out;
  cudaMalloc(&out, 8192 * sizeof *out);
  search<<<32, 256>>>(out);  // expect: device-heap-exhausted
  return cudaDeviceSynchronize();
}
