template <class T> void copy(T *to, const T *from, size_t n) { cudaMemcpy(to, from, n * sizeof(T), cudaMemcpyDefault); }

int main() {
  int host[8] = {}, other[8], *device;
  cudaMalloc(&device, sizeof host);
  copy(device, host, 8);
  copy(other, device, 8);
  copy(host, other, 8);
  return host[0];
}
