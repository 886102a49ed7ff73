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

void into_an_empty_vector() {
    thrust::device_vector<int> in(100), out;
    out.resize(10);
    thrust::copy(in.begin(), in.end(), out.begin()); // expect: allocation-too-small
}

void count_in_bytes() {
    thrust::device_ptr<float> first(zeroed<float>(100));
    thrust::fill(first, first + 100 * sizeof(float), 1.0f); // expect: allocation-too-small #2
}

void fewer_values(int n) {
    thrust::device_vector<int> keys(2 * n);
    thrust::device_vector<double> values(n);
    thrust::sort_by_key(keys.begin(), keys.end(), values.begin()); // expect: allocation-too-small #3
}

void scan_with_a_total() {
    int *in = zeroed<int>(101), *out = zeroed<int>(100);
    size_t bytes = 0;
    cub::DeviceScan::ExclusiveSum(nullptr, bytes, in, out, 101);
    thrust::device_vector<char> scratch(bytes);
    cub::DeviceScan::ExclusiveSum(thrust::raw_pointer_cast(scratch.data()), bytes, in, out, 101); // expect: allocation-too-small #4
}
