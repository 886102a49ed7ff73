#include <cublas_v2.h>

static cublasHandle_t handle;

static void set_up() {
  cublasHandle_t handle;
  cublasCreate(&handle);
}

int main() {
  float *data, two = 2;
  cudaMalloc(&data, 128);
  cudaMemset(data, 0, 128);
  set_up();
  cublasSscal(handle, 32, &two, data, 1);  // expect: invalid-handle
}
