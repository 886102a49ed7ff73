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
    thrust::device_vector<int> in(100), out(100);
    thrust::copy(in.begin(), in.end(), out.begin());
}

void count_in_bytes() {
    thrust::device_ptr<float> first(zeroed<float>(100));
    thrust::fill(first, first + 100, 1.0f);
}

void fewer_values(int n) {
    thrust::device_vector<int> keys(2 * n);
    thrust::device_vector<double> values(2 * n);
    thrust::sort_by_key(keys.begin(), keys.end(), values.begin());
}

void scan_with_a_total() {
    int *in = zeroed<int>(101), *out = zeroed<int>(101);
    size_t bytes = 0;
    cub::DeviceScan::ExclusiveSum(nullptr, bytes, in, out, 101);
    thrust::device_vector<char> scratch(bytes);
    cub::DeviceScan::ExclusiveSum(thrust::raw_pointer_cast(scratch.data()), bytes, in, out, 101);
}

int parts_and_elements() {
    thrust::device_vector<int> all(100), half(50);
    thrust::host_vector<int> host(50);
    thrust::copy(all.begin() + 50, all.end(), half.begin());
    thrust::copy(half.begin(), half.end(), host.begin());
    std::copy(host.begin(), host.end(), all.begin());
    all[99] = host[0];
    return all[0] + (thrust::max_element(all.begin(), all.end()) - all.begin());
}
