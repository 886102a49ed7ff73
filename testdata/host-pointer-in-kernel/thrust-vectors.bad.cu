#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/sort.h>

__global__ void twice(int *data) { data[threadIdx.x] *= 2; }

void after_an_algorithm() {
    thrust::host_vector<int> numbers(64);
    thrust::sequence(numbers.begin(), numbers.end());
    twice<<<1, 64>>>(thrust::raw_pointer_cast(&numbers[0])); // expect: host-pointer-in-kernel
}

void wrapped() {
    thrust::device_ptr<int> first(new int[64]());
    thrust::sort(first, first + 64); // expect: host-pointer-in-kernel #2
}
