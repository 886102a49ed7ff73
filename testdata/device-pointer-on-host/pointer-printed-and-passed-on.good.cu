#include <cstdio>
#include <utility>

extern "C" int send_to_rank(const void *buffer, int count, int rank);

int main() {
  float *front, *back;
  cudaMalloc(&front, 256);
  cudaMalloc(&back, 256);
  std::swap(front, back);
  printf("%p\n", (void *)front);
  return send_to_rank(front, 64, 1);
}
