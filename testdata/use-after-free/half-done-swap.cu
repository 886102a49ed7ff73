int main() {
  float *current, *next;
  cudaMalloc(&current, 256);
  cudaMalloc(&next, 256);
  current = next;
  cudaFree(current);
  cudaFree(next);  // expect: use-after-free
}
