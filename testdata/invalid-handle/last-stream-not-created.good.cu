int main() {
  cudaStream_t *streams = new cudaStream_t[4];
  for (int i = 0; i < 4; i++) cudaStreamCreate(&streams[i]);
  for (int i = 0; i < 4; i++) cudaStreamSynchronize(streams[i]);
}
