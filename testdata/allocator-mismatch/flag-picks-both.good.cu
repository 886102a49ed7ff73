#include <cstdlib>

struct HostBuffer {
  void *data;
  bool pinned;
  HostBuffer(size_t bytes, bool pin) : pinned(pin) {
    if (pinned) cudaMallocHost(&data, bytes);
    else data = malloc(bytes);
  }
  ~HostBuffer() {
    if (pinned) cudaFreeHost(data);
    else free(data);
  }
};

void run(size_t bytes, int mode) { HostBuffer buffer(bytes, mode > 1); }
