#include <cublas_v2.h>

int main() {
  int count;
  cudaGetDeviceCount(&count);
  cublasHandle_t handle;
  cublasCreate(&handle);
  for (int d = 0; d < count; d++) {
    cudaSetDevice(d);
    float *data, two = 2;
    cudaMalloc(&data, 128);
    cudaMemset(data, 0, 128);
    cublasSscal(handle, 32, &two, data, 1);  // expect: wrong-device
  }
}
