#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/sort.h>

__global__ void set(int *data) { data[threadIdx.x] = 1; }

void after_growing() {
    thrust::device_vector<int> numbers(64);
    int *raw = thrust::raw_pointer_cast(&numbers[0]);
    numbers.push_back(1);
    set<<<1, 64>>>(raw); // expect: use-after-free
}

void after_reserving(int n) {
    thrust::device_vector<int> numbers(n);
    int *raw = thrust::raw_pointer_cast(numbers.data());
    numbers.reserve(2 * n);
    set<<<1, 1>>>(raw); // expect: use-after-free #2
}

void after_a_swap() {
    thrust::device_vector<int> numbers(64);
    int *raw = thrust::raw_pointer_cast(numbers.data());
    {
        thrust::device_vector<int> other(64);
        numbers.swap(other);
    }
    thrust::fill(thrust::device, raw, raw + 64, 1); // expect: use-after-free #3
}
