// Views of a tensor that are indexed one dimension at a time. The packed ones can be passed to a kernel.
#pragma once
#include "containers.h"

namespace at {
template <class T> struct DefaultPtrTraits {
    typedef T *PtrType;
};
template <class T> struct RestrictPtrTraits {
    typedef T *__restrict__ PtrType;
};

#define __TORCH_ACCESSOR \
    template <class T, size_t N, template <class> class PtrTraits = DefaultPtrTraits, class index_t = int64_t>

__TORCH_ACCESSOR struct TensorAccessorBase {
    typedef typename PtrTraits<T>::PtrType PtrType;
    IntArrayRef sizes() const, strides() const;
    index_t size(index_t i) const, stride(index_t i) const;
    PtrType data() const;

  protected:
    PtrType data_;
    const index_t *sizes_, *strides_;
};

__TORCH_ACCESSOR struct TensorAccessor : TensorAccessorBase<T, N, PtrTraits, index_t> {
    TensorAccessor(T *data, const index_t *sizes, const index_t *strides);
    std::conditional_t<N == 1, T &, TensorAccessor<T, N - 1, PtrTraits, index_t>> operator[](index_t i) const;
};

__TORCH_ACCESSOR struct GenericPackedTensorAccessorBase {
    typedef typename PtrTraits<T>::PtrType PtrType;
    index_t size(index_t i) const, stride(index_t i) const;
    PtrType data() const;

  protected:
    PtrType data_;
    index_t sizes_[N], strides_[N];
};

__TORCH_ACCESSOR struct GenericPackedTensorAccessor
    : GenericPackedTensorAccessorBase<T, N, PtrTraits, index_t> {
    template <class Index> GenericPackedTensorAccessor(T *data, const Index *sizes, const Index *strides);
    std::conditional_t<N == 1, T &, TensorAccessor<T, N - 1, PtrTraits, index_t>> operator[](index_t i) const;
    GenericPackedTensorAccessor transpose(index_t dim1, index_t dim2) const;
};

__TORCH_ACCESSOR using PackedTensorAccessor = GenericPackedTensorAccessor<T, N, PtrTraits, index_t>;
template <class T, size_t N, template <class> class PtrTraits = DefaultPtrTraits>
using PackedTensorAccessor32 = GenericPackedTensorAccessor<T, N, PtrTraits, int32_t>;
template <class T, size_t N, template <class> class PtrTraits = DefaultPtrTraits>
using PackedTensorAccessor64 = GenericPackedTensorAccessor<T, N, PtrTraits, int64_t>;
} // namespace at
