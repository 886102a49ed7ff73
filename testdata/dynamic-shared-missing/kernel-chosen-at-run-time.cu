// The kernel comes from a choice, a table, a field or a container.
#include <array>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>
template <int K> __global__ void flip(int *out) {
  extern __shared__ int s[];
  s[threadIdx.x] = K;
  __syncthreads();
  out[threadIdx.x] = s[63 - threadIdx.x];
}
__global__ void plain(int *out) { out[threadIdx.x] = 0; }
using Kernel = void (*)(int *);
struct Variant { Kernel kernel; size_t bytes; };
enum class Mode { Plain, Tiled };

void by_nested_choice(int mode, int *out) {
  Kernel kernel = mode == 0 ? plain : mode == 1 ? flip<1> : flip<2>;
  kernel<<<1, 64, mode == 1 ? 256 : 0>>>(out);  // expect: dynamic-shared-missing
}
void by_reference(int *out) {
  auto &kernel = flip<1>;
  kernel<<<1, 64>>>(out);  // expect: dynamic-shared-missing #2
}
void by_index(int which, int *out) {
  static const Kernel kernels[] = {plain, flip<2>, flip<1>};
  static const size_t bytes[] = {0, 256, 0};
  kernels[which]<<<1, 64, bytes[which]>>>(out);  // expect: dynamic-shared-missing #3
}
void by_field(int which, int *out) {
  static const Variant variants[] = {{plain, 0}, {flip<2>, 0}};
  const Variant &variant = variants[which];
  variant.kernel<<<1, 64, variant.bytes>>>(out);  // expect: dynamic-shared-missing #4
}
void by_array(int which, int *out) {
  const std::array<Kernel, 2> kernels = {plain, flip<1>};
  kernels[which]<<<1, 64, which == 0 ? 256 : 0>>>(out);  // expect: dynamic-shared-missing #5
}
void by_vector(int *out) {
  std::vector<Kernel> kernels = {plain};
  kernels.push_back(flip<2>);
  for (Kernel kernel : kernels) kernel<<<1, 64>>>(out);  // expect: dynamic-shared-missing #6
}
void by_name(int *out) {
  std::map<std::string, Kernel> kernels = {{"plain", plain}, {"tiled", flip<1>}};
  kernels["tiled"]<<<1, 64>>>(out);  // expect: dynamic-shared-missing #7
}
void by_mode(Mode mode, int *out) {
  std::unordered_map<Mode, Variant> variants;
  variants[Mode::Plain] = {plain, 0};
  variants[Mode::Tiled] = {flip<2>, 0};
  const Variant variant = variants.at(mode);
  variant.kernel<<<1, 64, variant.bytes>>>(out);  // expect: dynamic-shared-missing #8
}
void by_flag(bool tiled, int *out) {
  const Kernel kernels[] = {plain, flip<1>};
  cudaLaunchKernel((void *)kernels[tiled], 1, 64, std::array<void *, 1>{&out}.data(), !tiled ? 256 : 0, 0);  // expect: dynamic-shared-missing #9
}
void by_registry(int *out) {
  std::map<std::string, Kernel> kernels;
  kernels.emplace("default", &flip<1>);
  kernels.insert({"default", plain});
  const std::string name = "default";
  kernels.at(name)<<<1, 64>>>(out);  // expect: dynamic-shared-missing #10
}
void by_found_entry(int *out) {
  const std::map<int, Kernel> kernels = {{32, plain}, {64, flip<2>}};
  auto found = kernels.find(64);
  if (found != kernels.end()) found->second<<<1, 64>>>(out);  // expect: dynamic-shared-missing #11
}
