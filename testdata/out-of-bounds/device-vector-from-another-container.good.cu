// The device's copy is as long as the container that it was made from.
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

template <class T> struct Tracked : std::allocator<T> {
  template <class U> struct rebind {
    using other = Tracked<U>;
  };
};

__global__ void twice(float *values, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += blockDim.x * gridDim.x) values[i] *= 2;
}

int main(int, char **argv) {
  const int width = atoi(argv[1]), height = atoi(argv[2]);
  thrust::host_vector<float, Tracked<float>> pixels(width * height);
  thrust::device_vector<float> copy = pixels;
  twice<<<copy.size() / 128 + 1, 128>>>(copy.data().get(), width * height);
}
