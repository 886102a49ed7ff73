// at::Tensor. Each member is in the class that has it in PyTorch, since the rules know it by that name.
#pragma once
#include "accessors.h"
#include "operation_names.h"
#include "options.h"

namespace at {
class Tensor;
using TensorList = ArrayRef<Tensor>;

struct DeprecatedTypeProperties {
    operator ScalarType() const;
    operator TensorOptions() const;
    ScalarType scalarType() const;
    TensorOptions options() const;
    bool is_cuda() const, is_sparse() const;
    bool operator==(const DeprecatedTypeProperties &) const,
    operator!=(const DeprecatedTypeProperties &) const;
    std::string toString() const;
};

class TensorBase {
  public:
    int64_t size(int64_t dim) const, stride(int64_t dim) const, numel() const, dim() const,
        ndimension() const, element_size() const, storage_offset() const, sym_size(int64_t dim) const,
        sym_numel() const;
    size_t nbytes() const, itemsize() const, use_count() const;
    IntArrayRef sizes() const, strides() const, sym_sizes() const;
    bool is_contiguous(MemoryFormat format = MemoryFormat::Contiguous) const;
    bool defined() const, is_cuda() const, is_cpu() const, is_meta() const, is_sparse() const,
        is_floating_point() const, is_complex() const, is_signed() const, is_variable() const, is_mps() const,
        is_xpu() const, is_mkldnn() const, is_leaf() const, is_quantized() const,
        is_non_overlapping_and_dense() const, has_storage() const, requires_grad() const,
        is_same(const TensorBase &other) const, is_alias_of(const TensorBase &other) const;
    ScalarType scalar_type() const;
    caffe2::TypeMeta dtype() const;
    Device device() const;
    DeviceIndex get_device() const;
    Layout layout() const;
    TensorOptions options() const;
    MemoryFormat suggest_memory_format(bool exact_match = false) const;
    const Storage &storage() const;
    std::string toString() const;
    void reset();

    void *data_ptr() const, *mutable_data_ptr() const;
    const void *const_data_ptr() const;
    template <class T> T *data_ptr() const;
    template <class T> T *mutable_data_ptr() const;
    template <class T> const T *const_data_ptr() const;
    template <class T, size_t N> TensorAccessor<T, N> accessor() const &;
    __TORCH_ACCESSOR GenericPackedTensorAccessor<T, N, PtrTraits, index_t> generic_packed_accessor() const &;
    template <class T, size_t N, template <class> class PtrTraits = DefaultPtrTraits>
    PackedTensorAccessor32<T, N, PtrTraits> packed_accessor32() const &;
    template <class T, size_t N, template <class> class PtrTraits = DefaultPtrTraits>
    PackedTensorAccessor64<T, N, PtrTraits> packed_accessor64() const &;

  private:
    void *impl_ = nullptr;
};

enum class Backend { CPU, CUDA };
DeprecatedTypeProperties &CPU(ScalarType type), &CUDA(ScalarType type);

#define __TORCH_METHOD(name) Tensor name __ANY_ARGUMENTS const;
#define __TORCH_UPDATE(name) Tensor &name __ANY_ARGUMENTS const;
#define __TORCH_ELEMENTWISE_METHODS(name) \
    __TORCH_METHOD(name) \
    __TORCH_UPDATE(name##_)
#define __TORCH_PAIR_METHOD(name) std::tuple<Tensor, Tensor> name __ANY_ARGUMENTS const;
#define __TORCH_SPLIT_METHOD(name) std::vector<Tensor> name __ANY_ARGUMENTS const;
#define __TORCH_ASSIGNMENT(operation) \
    Tensor &operator operation(const Tensor &other), &operator operation(const Scalar &other);

class Tensor : public TensorBase {
  public:
    Tensor() = default;
    Tensor(const Tensor &) = default;
    Tensor(Tensor &&) = default;
    ~Tensor();
    Tensor &operator=(const Tensor &other) &, &operator=(const Tensor &other) &&,
           &operator=(const Scalar &value) &&;

    DeprecatedTypeProperties &type() const;
    template <class T> T *data() const;
    template <class T> T item() const;
    Scalar item() const;
    __TORCH_ACCESSOR GenericPackedTensorAccessor<T, N, PtrTraits, index_t> packed_accessor() const &;

    Tensor contiguous(MemoryFormat format = MemoryFormat::Contiguous) const,
        clone(optional<MemoryFormat> format = nullopt) const, detach() const, data() const;
    MaybeOwned<Tensor> expect_contiguous() const;
    Tensor view(IntArrayRef size) const, view(ScalarType dtype) const, view_as(const Tensor &other) const,
        reshape(IntArrayRef shape) const, reshape_as(const Tensor &other) const,
        flatten(int64_t start_dim = 0, int64_t end_dim = -1) const, squeeze() const,
        squeeze(int64_t dim) const, unsqueeze(int64_t dim) const;
    Tensor t() const, transpose(int64_t dim0, int64_t dim1) const, permute(IntArrayRef dims) const,
        expand(IntArrayRef size, bool implicit = false) const, expand_as(const Tensor &other) const,
        select(int64_t dim, int64_t index) const, narrow(int64_t dim, int64_t start, int64_t length) const,
        slice(int64_t dim = 0, optional<int64_t> start = nullopt, optional<int64_t> end = nullopt,
              int64_t step = 1) const;
    Tensor to(TensorOptions options = {}, bool non_blocking = false, bool copy = false,
              optional<MemoryFormat> format = nullopt) const,
        to(ScalarType dtype, bool non_blocking = false, bool copy = false,
           optional<MemoryFormat> format = nullopt) const,
        to(Device device, ScalarType dtype, bool non_blocking = false, bool copy = false) const,
        to(Device device, caffe2::TypeMeta dtype, bool non_blocking = false, bool copy = false) const,
        to(const Tensor &other, bool non_blocking = false, bool copy = false) const;
    Tensor toType(ScalarType dtype) const, type_as(const Tensor &other) const, cpu() const, cuda() const;
    Tensor new_empty(IntArrayRef size, TensorOptions options = {}) const,
        new_zeros(IntArrayRef size, TensorOptions options = {}) const,
        new_ones(IntArrayRef size, TensorOptions options = {}) const,
        new_full(IntArrayRef size, const Scalar &value, TensorOptions options = {}) const;
    Tensor &zero_() const, &fill_(const Scalar &value) const, &fill_(const Tensor &value) const,
        &copy_(const Tensor &source, bool non_blocking = false) const;
    const Tensor &resize_(IntArrayRef size, optional<MemoryFormat> format = nullopt) const;

    Tensor max() const, max(const Tensor &other) const, min() const, min(const Tensor &other) const;
    std::tuple<Tensor, Tensor> max(int64_t dim, bool keepdim = false) const,
        min(int64_t dim, bool keepdim = false) const;
    bool equal(const Tensor &other) const, allclose __ANY_ARGUMENTS const, is_pinned() const,
        is_same_size(const Tensor &other) const, is_coalesced() const;
    int64_t _nnz() const, sparse_dim() const, dense_dim() const;
    void backward __ANY_ARGUMENTS const, record_stream __ANY_ARGUMENTS const, print() const;
    __TORCH_ELEMENTWISE(__TORCH_ELEMENTWISE_METHODS)
    __TORCH_OPERATIONS(__TORCH_METHOD)
    __TORCH_METHODS(__TORCH_METHOD)
    __TORCH_UPDATES(__TORCH_UPDATE)
    __TORCH_PAIRS(__TORCH_PAIR_METHOD)
    __TORCH_SPLITS(__TORCH_SPLIT_METHOD)

    Tensor operator[](int64_t index) const, operator[](const Tensor &index) const, operator-() const,
                                                                                   operator~() const;
    __TORCH_ASSIGNMENT(+=)
    __TORCH_ASSIGNMENT(-=)
    __TORCH_ASSIGNMENT(*=)
    __TORCH_ASSIGNMENT(/=)
    __TORCH_ASSIGNMENT(&=)
    __TORCH_ASSIGNMENT(|=)
};

#define __TORCH_TENSOR_OPERATOR(operation) \
    Tensor operator operation(const Tensor &a, const Tensor &b); \
    Tensor operator operation(const Tensor &a, const Scalar &b); \
    Tensor operator operation(const Scalar &a, const Tensor &b);
__TORCH_TENSOR_OPERATOR(+)
__TORCH_TENSOR_OPERATOR(-)
__TORCH_TENSOR_OPERATOR(*)
__TORCH_TENSOR_OPERATOR(/)
__TORCH_TENSOR_OPERATOR(%)
__TORCH_TENSOR_OPERATOR(&)
__TORCH_TENSOR_OPERATOR(|)
__TORCH_TENSOR_OPERATOR(^)
__TORCH_TENSOR_OPERATOR(<)
__TORCH_TENSOR_OPERATOR(<=)
__TORCH_TENSOR_OPERATOR(>)
__TORCH_TENSOR_OPERATOR(>=)
__TORCH_TENSOR_OPERATOR(==)
__TORCH_TENSOR_OPERATOR(!=)
std::ostream &operator<<(std::ostream &stream, const Tensor &tensor);
} // namespace at
