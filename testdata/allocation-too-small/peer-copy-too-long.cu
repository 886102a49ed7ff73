int main() {
  float *here, *there;
  cudaMalloc(&here, 4096);
  cudaSetDevice(1);
  cudaMalloc(&there, 1024);
  return cudaMemcpyPeer(there, 1, here, 0, 4096); // expect: allocation-too-small
}
