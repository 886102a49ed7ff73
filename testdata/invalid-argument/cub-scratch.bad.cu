#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/sort.h>

template <class T> static T *zeroed(size_t count) {
    T *data;
    cudaMalloc(&data, count * sizeof(T));
    cudaMemset(data, 0, count * sizeof(T));
    return data;
}

void for_a_larger_sort() {
    const int few = 1000, many = 1 << 20;
    int *in = zeroed<int>(many), *out = zeroed<int>(many);
    void *scratch = nullptr;
    size_t bytes = 0;
    cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, few);
    cudaMalloc(&scratch, bytes);
    cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, few);
    cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, many); // expect: invalid-argument
}

void for_another_algorithm() {
    const int n = 1 << 20;
    int *in = zeroed<int>(n), *out = zeroed<int>(n);
    void *scratch = nullptr;
    size_t bytes = 0, for_sort = 0;
    cub::DeviceReduce::Sum(scratch, bytes, in, out, n);
    cub::DeviceRadixSort::SortKeys(scratch, for_sort, in, out, n);
    cudaMalloc(&scratch, bytes);
    cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, n); // expect: invalid-argument #2
}
