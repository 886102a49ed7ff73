// Whether an optional has a value is followed, and is unknown again after an assignment.
#include <optional>

__global__ void clear(float *x) { x[threadIdx.x] = 0; }

static void launch(float *x, std::optional<int> threads) {
  if (threads)
    clear<<<1, *threads>>>(x);
  else
    clear<<<1, 2048>>>(x);  // expect: launch-config
}

void run(float *x) {
  std::optional<int> threads = 256;
  threads = std::nullopt;
  launch(x, threads);
}
