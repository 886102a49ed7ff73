void grow(float **buffer, size_t bytes);

int main() {
  float *buffer;
  cudaMalloc(&buffer, 16);
  grow(&buffer, 4096);
  cudaMemset(buffer, 0, 4096);
  return cudaFree(buffer);
}
