int main() {
  unsigned short *labels;
  cudaMalloc(&labels, 64 * sizeof *labels);
  cudaMemset(labels, 0xffff, 64 * sizeof *labels);
}
