// The device's copy is as long as the container that it was made from.
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/mr/allocator.h>
#include <thrust/system/cuda/memory_resource.h>

using PinnedAllocator =
    thrust::mr::stateless_resource_allocator<float, thrust::system::cuda::universal_host_pinned_memory_resource>;

__global__ void twice(float *values, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += blockDim.x * gridDim.x) values[i] *= 2;
}

int main(int, char **argv) {
  const int width = atoi(argv[1]), height = atoi(argv[2]);
  thrust::host_vector<float, PinnedAllocator> pixels(width * height);
  thrust::device_vector<float> copy = pixels;
  twice<<<copy.size() / 128 + 1, 128>>>(copy.data().get(), width * height);
}
