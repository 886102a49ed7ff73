#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

int main() {
  int *keys;
  cudaMalloc(&keys, 100 * sizeof(int));
  thrust::sort(thrust::device, keys, keys + 100);
  thrust::sort(thrust::device_pointer_cast(keys), thrust::device_pointer_cast(keys) + 100);
}
