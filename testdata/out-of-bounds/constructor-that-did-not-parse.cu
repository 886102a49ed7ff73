// streams.h is missing on purpose, so the file is partial, and has no finding.
#include "streams.h"

struct Buffer : streams::Base {
  char *text;
  long used, room;
  __device__ Buffer(streams::size_type bytes);
};

struct Log {
  __device__ Log(size_t bytes = 256) : buffer(bytes) {}
  Buffer buffer;
  int level{0};
};

__global__ void report(int *levels) {
  Log log;
  levels[threadIdx.x] = log.level;
}

void run(int *levels) { report<<<1, 32>>>(levels); }
