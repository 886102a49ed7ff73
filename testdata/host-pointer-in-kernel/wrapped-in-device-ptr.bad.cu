#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/sort.h>

void wrapped() {
    thrust::device_ptr<int> first(new int[64]());
    thrust::sort(first, first + 64); // expect: host-pointer-in-kernel
}
