int main() {
  int *result;
  cudaMallocManaged(&result, sizeof(int));
  *result = 0;
  int status = *result;
  cudaDeviceReset();
  cudaFree(result);
  return status;
}
