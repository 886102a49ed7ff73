// What Thrust runs on the device is device code.
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/host_vector.h>
#include <thrust/transform.h>

struct Smooth {
  int rounds;
  __host__ __device__ float operator()(float x) const {
    for (int i = 0; i < rounds; ++i) {
      float *window = new float[3]{x, x, x};
      x = window[0] + window[2];
      delete[] window;
    }
    return x;
  }
};
struct Grow {
  __device__ void operator()(int &x) const {
    x += *new int(1);
  }
};

void smooth(thrust::host_vector<float> &values) {
  thrust::transform(values.begin(), values.end(), values.begin(), Smooth{8});
}
void grow(int *values, int n, cudaStream_t stream) {
  thrust::for_each(thrust::cuda::par.on(stream), values, values + n, Grow{});
}
void count(int *values, int n) {
  thrust::for_each(thrust::device, values, values + n, [n] __device__(int &x) {
    x += *new int(1);
  });
}
