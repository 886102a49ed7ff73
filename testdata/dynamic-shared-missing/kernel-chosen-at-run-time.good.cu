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
  kernel<<<1, 64, mode == 0 ? 0 : 256>>>(out);
}
void by_reference(int *out) {
  auto &kernel = flip<1>;
  kernel<<<1, 64, 256>>>(out);
}
void by_index(int which, int *out) {
  static const Kernel kernels[] = {plain, flip<2>, flip<1>};
  static const size_t bytes[] = {0, 256, 256};
  kernels[which]<<<1, 64, bytes[which]>>>(out);
}
void by_field(int which, int *out) {
  static const Variant variants[] = {{plain, 0}, {flip<2>, 256}};
  const Variant &variant = variants[which];
  variant.kernel<<<1, 64, variant.bytes>>>(out);
}
void by_array(int which, int *out) {
  const std::array<Kernel, 2> kernels = {plain, flip<1>};
  kernels[which]<<<1, 64, which == 1 ? 256 : 0>>>(out);
}
void by_vector(int *out) {
  std::vector<Kernel> kernels = {plain};
  kernels.push_back(flip<2>);
  for (Kernel kernel : kernels) kernel<<<1, 64, 256>>>(out);
}
void by_name(int *out) {
  std::map<std::string, Kernel> kernels = {{"plain", plain}, {"tiled", flip<1>}};
  kernels["plain"]<<<1, 64>>>(out);
}
void by_mode(Mode mode, int *out) {
  std::unordered_map<Mode, Variant> variants;
  variants[Mode::Plain] = {plain, 0};
  variants[Mode::Tiled] = {flip<2>, 256};
  const Variant variant = variants.at(mode);
  variant.kernel<<<1, 64, variant.bytes>>>(out);
}
void by_flag(bool tiled, int *out) {
  const Kernel kernels[] = {plain, flip<1>};
  cudaLaunchKernel((void *)kernels[tiled], 1, 64, std::array<void *, 1>{&out}.data(), tiled ? 256 : 0, 0);
}
void by_registry(int *out) {
  std::map<std::string, Kernel> kernels;
  kernels.emplace("default", plain);
  kernels.insert({"default", flip<1>});
  const std::string name = "default";
  kernels.at(name)<<<1, 64>>>(out);
}
void by_found_entry(int *out) {
  const std::map<int, Kernel> kernels = {{32, plain}, {64, flip<2>}};
  auto found = kernels.find(64);
  if (found != kernels.end()) found->second<<<1, 64, 256>>>(out);
}
