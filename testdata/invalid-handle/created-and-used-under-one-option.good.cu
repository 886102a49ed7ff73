#include <cstdlib>

bool wants_timing();

int main(int argc, char **argv) {
  cudaEvent_t start;
  cudaStream_t streams[64];
  const int count = argc > 1 ? atoi(argv[1]) % 64 : 40;
  for (int i = 0; i < count; i++) cudaStreamCreate(&streams[i]);
  if (wants_timing()) cudaEventCreate(&start);
  for (int i = 0; i < 100; i++) cudaStreamSynchronize(streams[i % count]);
  if (wants_timing()) cudaEventRecord(start);
}
