int main() {
  float *here, *there;
  cudaMalloc(&here, 4096);
  cudaSetDevice(1);
  cudaMalloc(&there, 4096);
  return cudaMemcpyPeer(there, 1, here, 0, 4096);
}
