int main() {
  cudaStream_t stream = nullptr;
  (void)cudaStreamDestroy(stream);
  static_cast<void>(cudaStreamDestroy(stream));
  cudaGetLastError();
  return cudaGetLastError();
}
