int main() {
  const int batch = 64, heads = 32;
  int length = 2048;
  float *scores;
  cudaMalloc(&scores, batch * heads * length * length * sizeof(float));  // expect: index-overflow
  return cudaFree(scores);
}
