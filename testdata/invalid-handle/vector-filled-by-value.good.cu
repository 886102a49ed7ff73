#include <vector>

int main() {
  std::vector<cudaEvent_t> events(3);
  for (auto &event : events) cudaEventCreate(&event);
  cudaEventRecord(events[1]);
}
