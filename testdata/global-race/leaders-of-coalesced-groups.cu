#include <cooperative_groups.h>

__global__ void count_odd(const int *x, int *count) {
  if (x[threadIdx.x] % 2 == 0) return;
  const auto group = cooperative_groups::coalesced_threads();
  if (group.thread_rank() == 0) *count += group.size(); // expect: global-race
}

void run(const int *x, int *count) { count_odd<<<1, 128>>>(x, count); }
