#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/sort.h>

__global__ void twice(int *data) { data[threadIdx.x] *= 2; }

void after_an_algorithm() {
    thrust::device_vector<int> numbers(64);
    thrust::sequence(numbers.begin(), numbers.end());
    twice<<<1, 64>>>(thrust::raw_pointer_cast(&numbers[0]));
}

void on_the_host() {
    int numbers[64] = {};
    thrust::sort(thrust::host, numbers, numbers + 64);
    thrust::sort(numbers, numbers + 64);
    thrust::device_vector<int> copy(64);
    thrust::copy(numbers, numbers + 64, copy.begin());
}

void wrapped(thrust::device_vector<int> &numbers) {
    thrust::device_ptr<int> first(thrust::raw_pointer_cast(numbers.data()));
    thrust::sort(first, first + 64);
}
