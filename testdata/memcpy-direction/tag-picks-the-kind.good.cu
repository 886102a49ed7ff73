#include <cstdlib>

struct Mirror {
  float **copies;
  bool *is_on_host;
  size_t bytes;

  void copy(int from, int to) {
    if (is_on_host[to] && !is_on_host[from])
      cudaMemcpy(copies[to], copies[from], bytes, cudaMemcpyDeviceToHost);
    else if (!is_on_host[to])
      cudaMemcpy(copies[to], copies[from], bytes, cudaMemcpyHostToDevice);
  }
};

float *read_on_host(Mirror &mirror, int owner) {
  mirror.copies[0] = (float *)malloc(mirror.bytes);
  mirror.copy(owner, 0);
  return mirror.copies[0];
}
