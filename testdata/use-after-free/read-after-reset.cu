int main() {
  int *result;
  cudaMallocManaged(&result, sizeof(int));
  *result = 0;
  cudaDeviceReset();
  return *result; // expect: use-after-free
}
