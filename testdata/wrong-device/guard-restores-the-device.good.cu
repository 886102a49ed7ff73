__global__ void step(float *data) { data[threadIdx.x] = 1; }

struct DeviceGuard {
  int previous;
  explicit DeviceGuard(int device) {
    cudaGetDevice(&previous);
    cudaSetDevice(device);
  }
  ~DeviceGuard() { cudaSetDevice(previous); }
};

int main() {
  float *near, *far;
  cudaMalloc(&near, 128);
  {
    DeviceGuard guard(1);
    cudaMalloc(&far, 128);
  }
  step<<<1, 32>>>(near);
  DeviceGuard guard(1);
  step<<<1, 32>>>(far);
}
