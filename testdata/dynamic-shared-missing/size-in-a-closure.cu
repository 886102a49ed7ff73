// The byte count is kept by a closure, or passed to one.
#include <algorithm>
#include <cstring>
#include <functional>
#include <future>
#include <memory>
#include <vector>
template <int K> __global__ void flip(int *out) {
  extern __shared__ int s[];
  s[threadIdx.x] = K;
  __syncthreads();
  out[threadIdx.x] = s[63 - threadIdx.x];
}
__global__ void plain(int *out) { out[threadIdx.x] = 0; }

static void run(int *out, size_t bytes) { flip<1><<<1, 64, bytes>>>(out); }  // expect: dynamic-shared-missing
static std::function<void(int *)> launcher(size_t bytes) {
  return [bytes](int *out) { flip<2><<<1, 64, bytes>>>(out); };  // expect: dynamic-shared-missing #2
}
struct Runner {
  size_t bytes;
  void run(int *out) const { flip<1><<<1, 64, bytes>>>(out); }  // expect: dynamic-shared-missing #3
};

void bound(int *out) {
  auto job = std::bind(run, std::placeholders::_2, std::placeholders::_1);
  job(0, out);
}
void outlives_its_maker(int *out) { launcher(0)(out); }
void invoked(int *out) {
  const Runner runner{0};
  std::invoke(&Runner::run, runner, out);
}
void copied_when_made(int *out) {
  size_t bytes = 0;
  std::function<void()> job;
  job = [=] { flip<2><<<1, 64, bytes>>>(out); };  // expect: dynamic-shared-missing #4
  bytes = 256;
  job();
}
void read_when_called(int *out) {
  size_t bytes = 256;
  std::vector<std::function<void()>> jobs;
  jobs.emplace_back([&] { flip<1><<<1, 64, bytes>>>(out); });  // expect: dynamic-shared-missing #5
  bytes = 0;
  for (const auto &job : jobs) job();
}
void for_each_size(int *out) {
  const std::vector<int> sizes = {512, 0};
  std::for_each(sizes.begin(), sizes.end(), [out](size_t bytes) { flip<2><<<1, 64, bytes>>>(out); });  // expect: dynamic-shared-missing #6
}
void from_a_future(int *out) {
  auto bytes = std::async(std::launch::async, [](int count) { return count * sizeof(int); }, 0);
  flip<1><<<1, 64, bytes.get()>>>(out);  // expect: dynamic-shared-missing #7
}
void as_a_pointer(int *out) {
  void (*job)(int *, size_t) = [](int *data, size_t bytes) { flip<1><<<1, 64, bytes>>>(data); };  // expect: dynamic-shared-missing #8
  job(out, 0);
}
void in_captured_holders(int *out) {
  std::vector<size_t> sizes;
  sizes.emplace_back(0);
  auto extra = std::make_shared<size_t>(0);
  auto job = [=] { flip<2><<<1, 64, sizes[0] + *extra>>>(out); };  // expect: dynamic-shared-missing #9
  sizes[0] = 256;
  job();
}
void only_if_empty(int *out) {
  std::function<void()> job;
  if (!job) flip<1><<<1, 64>>>(out);  // expect: dynamic-shared-missing #10
}
void cleared(int *out) {
  cudaLaunchConfig_t *config = new cudaLaunchConfig_t;
  memset(config, 0, sizeof *config);
  config->gridDim = 1;
  config->blockDim = 64;
  cudaLaunchKernelEx(config, flip<2>, out);  // expect: dynamic-shared-missing #11
  delete config;
}
