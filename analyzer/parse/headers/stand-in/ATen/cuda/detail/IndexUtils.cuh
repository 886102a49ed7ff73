// A tensor's sizes and strides in a form that a kernel can take.
#pragma once
#include <ATen/cuda/CUDAContext.h>

#define MAX_TENSORINFO_DIMS 25

namespace at::cuda::detail {
template <class T, class Index> struct TensorInfo {
    T *data;
    Index sizes[MAX_TENSORINFO_DIMS], strides[MAX_TENSORINFO_DIMS];
    int dims;
    void reduceDim(int dim);
    int collapseDims(int excluded = -1);
    bool isContiguous() const;
};
template <class T, class Index> TensorInfo<T, Index> getTensorInfo(const TensorBase &tensor);

template <class T, class Index, int Dims> struct IndexToOffset {
    static Index get(Index element, const TensorInfo<T, Index> &info);
};
} // namespace at::cuda::detail
