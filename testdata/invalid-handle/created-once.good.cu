#include <mutex>

static cudaEvent_t ready;
static std::once_flag once;

int main() {
  std::call_once(once, [] { cudaEventCreate(&ready); });
  cudaEventRecord(ready);
}
