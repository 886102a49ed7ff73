#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

int main() {
  int *keys;
  cudaMalloc(&keys, 100 * sizeof(int));
  thrust::sort(keys, keys + 100); // expect: device-pointer-on-host
}
