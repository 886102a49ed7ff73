int main() {
  int *batch = nullptr;
  for (int round = 0; round < 10; ++round) {
    cudaMallocManaged(&batch, 1024);  // expect: device-memory-leak
    batch[0] = round;
  }
  return cudaFree(batch);
}
