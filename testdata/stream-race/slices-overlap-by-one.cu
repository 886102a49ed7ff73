int main() {
  int *x;
  cudaStream_t left, right;
  cudaMalloc(&x, 200 * sizeof(int));
  cudaStreamCreate(&left);
  cudaStreamCreate(&right);
  cudaMemsetAsync(x, 0, 101 * sizeof(int), left);  // expect: stream-race
  cudaMemsetAsync(x + 100, 0xff, 100 * sizeof(int), right);  // expect: stream-race
  return cudaDeviceSynchronize();
}
