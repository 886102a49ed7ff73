#include <utility>

struct Event {
  cudaEvent_t handle = nullptr;
  Event() { cudaEventCreate(&handle); }
  Event(Event &&other) : handle(other.handle) { other.handle = nullptr; }
  ~Event() { if (handle) cudaEventDestroy(handle); }
};

int main() {
  Event first;
  Event second(std::move(first));
  cudaEventRecord(second.handle);
}
