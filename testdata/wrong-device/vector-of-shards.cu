#include <vector>
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e = (call); if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorString(e)); exit(1); } } while (0)

__global__ void step(float *data) { data[threadIdx.x] = 1; }

struct Shard { int device; float *data; cudaStream_t stream; };

int main() {
  int count = 0;
  CHECK(cudaGetDeviceCount(&count));
  if (count > 4) count = 4;
  std::vector<Shard> shards(count);
  for (int d = 0; d < count; d++) {
    shards[d].device = d;
    CHECK(cudaStreamCreate(&shards[d].stream));
    CHECK(cudaSetDevice(d));
    CHECK(cudaMalloc(&shards[d].data, 128));
  }
  for (Shard &shard : shards) {
    CHECK(cudaSetDevice(shard.device));
    step<<<1, 32, 0, shard.stream>>>(shard.data);  // expect: wrong-device
  }
}
