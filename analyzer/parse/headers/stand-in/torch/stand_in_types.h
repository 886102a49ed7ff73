// The types behind extension.h.
#include <algorithm>
#include <array>
#include <cfloat>
#include <cstdint>
#include <cstring>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <functional>
#include <iostream>
#include <limits>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

// No rule models PyTorch's functions, so their exact signatures would only add length.
struct __anything {
    __anything();
    template <class T> __anything(T);
    __anything(std::initializer_list<__anything>);
};

// A parameter list that takes up to eight arguments, braced lists among them.
#define __ANY_ARGUMENTS \
    (__anything = {}, __anything = {}, __anything = {}, __anything = {}, __anything = {}, __anything = {}, \
     __anything = {}, __anything = {})

struct cublasContext;

namespace c10 {

#define __TORCH_FLOAT(name, Native) \
    struct alignas(2) name { \
        unsigned short x; \
        name() = default; \
        name(float); \
        name(const Native &); \
        operator float() const; \
        operator Native() const; \
        name &operator+=(float), &operator-=(float), &operator*=(float), &operator/=(float); \
    }; \
    __TORCH_OPERATOR(name, +) \
    __TORCH_OPERATOR(name, -) \
    __TORCH_OPERATOR(name, *) \
    __TORCH_OPERATOR(name, /) \
    __TORCH_COMPARISON(name, <) \
    __TORCH_COMPARISON(name, >) \
    __TORCH_COMPARISON(name, <=) \
    __TORCH_COMPARISON(name, >=) \
    __TORCH_COMPARISON(name, ==) \
    __TORCH_COMPARISON(name, !=) \
    name operator-(const name &), __ldg(const name *ptr);
#define __TORCH_MIXED(Result, T, Other, operation) \
    Result operator operation(T, Other), operator operation(Other, T);
#define __TORCH_OPERATOR(T, operation) \
    T operator operation(const T &, const T &); \
    __TORCH_MIXED(float, T, float, operation) \
    __TORCH_MIXED(double, T, double, operation) \
    __TORCH_MIXED(T, T, int, operation) \
    __TORCH_MIXED(T, T, int64_t, operation)
#define __TORCH_COMPARISON(T, operation) \
    bool operator operation(const T &, const T &); \
    __TORCH_MIXED(bool, T, float, operation) \
    __TORCH_MIXED(bool, T, double, operation) \
    __TORCH_MIXED(bool, T, int, operation)
__TORCH_FLOAT(Half, __half)
__TORCH_FLOAT(BFloat16, __nv_bfloat16)

template <class T> struct alignas(2 * sizeof(T)) complex {
    typedef T value_type;
    T real_, imag_;
    constexpr complex(T real = 0, T imag = 0) : real_(real), imag_(imag) {}
    T real() const, imag() const;
    friend complex operator+(const complex &, const complex &) { return {}; }
    friend complex operator-(const complex &, const complex &) { return {}; }
    friend complex operator*(const complex &, const complex &) { return {}; }
    complex &operator+=(const complex &), &operator*=(const complex &);
};

enum class ScalarType : int8_t {
    Byte,
    Char,
    Short,
    Int,
    Long,
    Half,
    Float,
    Double,
    ComplexHalf,
    ComplexFloat,
    ComplexDouble,
    Bool,
    BFloat16 = 15
};
template <ScalarType> struct __type_of;
template <class T> struct CppTypeToScalarType;
#define __TORCH_TYPE(name, T) \
    constexpr ScalarType k##name = ScalarType::name; \
    template <> struct __type_of<k##name> { \
        typedef T result; \
    }; \
    template <> struct CppTypeToScalarType<T> { \
        static constexpr ScalarType value = k##name; \
    };
__TORCH_TYPE(Byte, uint8_t)
__TORCH_TYPE(Char, int8_t)
__TORCH_TYPE(Short, int16_t)
__TORCH_TYPE(Int, int)
__TORCH_TYPE(Long, int64_t)
__TORCH_TYPE(Half, Half)
__TORCH_TYPE(Float, float)
__TORCH_TYPE(Double, double)
__TORCH_TYPE(Bool, bool)
__TORCH_TYPE(BFloat16, BFloat16)
const char *toString(ScalarType type);

enum class DeviceType : int8_t { CPU, CUDA };
enum class MemoryFormat : int8_t { Contiguous, Preserve, ChannelsLast, ChannelsLast3d };
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA;
typedef int8_t DeviceIndex;
struct Device {
    Device(DeviceType type, int index = -1);
    int index() const;
    DeviceType type() const;
    bool is_cuda() const, operator==(const Device &) const, operator!=(const Device &) const;
};

template <class T> struct ArrayRef {
    ArrayRef();
    ArrayRef(const T &);
    ArrayRef(std::initializer_list<T>);
    ArrayRef(const std::vector<T> &);
    const T &operator[](size_t i) const, &back() const, *data() const, *begin() const, *end() const;
    size_t size() const;
    std::vector<T> vec() const;
    bool equals(ArrayRef) const, operator==(ArrayRef) const;
};
typedef ArrayRef<int64_t> IntArrayRef, IntList;
using std::nullopt;
using std::optional;

struct TensorOptions {
    TensorOptions __ANY_ARGUMENTS;
    TensorOptions dtype __ANY_ARGUMENTS const, device __ANY_ARGUMENTS const, layout __ANY_ARGUMENTS const,
        requires_grad __ANY_ARGUMENTS const, memory_format __ANY_ARGUMENTS const,
        pinned_memory __ANY_ARGUMENTS const;
};
TensorOptions dtype __ANY_ARGUMENTS, device __ANY_ARGUMENTS;
struct DeviceGuard {
    DeviceGuard __ANY_ARGUMENTS;
};
typedef DeviceGuard OptionalDeviceGuard;

namespace cuda {
struct CUDAStream {
    operator cudaStream_t() const;
    cudaStream_t stream() const;
    void synchronize() const;
};
CUDAStream getCurrentCUDAStream(int device = -1), getDefaultCUDAStream(int device = -1);
typedef DeviceGuard CUDAGuard, OptionalCUDAGuard, CUDAStreamGuard;
int current_device();
} // namespace cuda
} // namespace c10

namespace at {
using namespace c10;

template <class T> struct DefaultPtrTraits {
    typedef T *PtrType;
};
template <class T> struct RestrictPtrTraits {
    typedef T *__restrict__ PtrType;
};
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
struct TensorAccessor {
    typename std::conditional<N == 1, T &, TensorAccessor<T, N - 1, Traits, Index>>::type
    operator[](Index i) const;
    Index size(Index dimension) const, stride(Index dimension) const;
    T *data() const;
};
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
using PackedTensorAccessor = TensorAccessor<T, N, Traits, Index>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor32 = TensorAccessor<T, N, Traits, int32_t>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor64 = TensorAccessor<T, N, Traits, int64_t>;

struct DeprecatedTypeProperties {
    operator ScalarType() const;
    ScalarType scalarType() const;
    bool is_cuda() const;
};

// Each is both a method and a function, and returns a tensor.
#define __TORCH_OPERATIONS(X) \
    X(abs) \
    X(add) X(arange) X(argsort) X(bmm) X(cat) X(clamp) X(clone) X(cumsum) X(div) X(empty) X(empty_like) \
        X(flatten) X(from_blob) X(full) X(full_like) X(gather) X(index_select) X(masked_select) X(matmul) \
            X(mean) X(mm) X(mul) X(narrow) X(nonzero) X(ones) X(ones_like) X(permute) X(rand) X(randn) \
                X(reshape) X(select) X(sigmoid) X(slice) X(squeeze) X(stack) X(sub) X(sum) X(tensor) \
                    X(transpose) X(unsqueeze) X(zeros) X(zeros_like)
#define __TORCH_METHOD(name) Tensor name __ANY_ARGUMENTS const;
#define __TORCH_FUNCTION(name) Tensor name __ANY_ARGUMENTS;

struct Tensor {
    Tensor();
    int64_t size(int64_t dimension) const, stride(int64_t dimension) const, numel() const, dim() const,
        ndimension() const, element_size() const, get_device() const;
    size_t nbytes() const, itemsize() const;
    IntArrayRef sizes() const, strides() const;
    bool defined() const, is_cuda() const, is_cpu() const, is_sparse() const, is_floating_point() const,
        requires_grad() const, is_contiguous __ANY_ARGUMENTS const;
    ScalarType scalar_type() const, dtype() const;
    DeprecatedTypeProperties type() const;
    Device device() const;
    TensorOptions options() const;
    MemoryFormat suggest_memory_format() const;

    void *data_ptr() const, *mutable_data_ptr() const;
    const void *const_data_ptr() const;
    template <class T> T *data_ptr() const;
    template <class T> T *data() const;
    template <class T> T *mutable_data_ptr() const;
    template <class T> const T *const_data_ptr() const;
    template <class T> T item() const;
    template <class T, size_t N> TensorAccessor<T, N> accessor() const;
    template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t>
    TensorAccessor<T, N, Traits, Index> packed_accessor() const;
    template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
    TensorAccessor<T, N, Traits, int32_t> packed_accessor32() const;
    template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
    TensorAccessor<T, N, Traits, int64_t> packed_accessor64() const;

    __TORCH_OPERATIONS(__TORCH_METHOD)
    __TORCH_METHOD(contiguous)
    __TORCH_METHOD(view)
    __TORCH_METHOD(view_as)
    __TORCH_METHOD(expand)
    __TORCH_METHOD(repeat)
    __TORCH_METHOD(t)
    __TORCH_METHOD(to)
    __TORCH_METHOD(toType)
    __TORCH_METHOD(type_as)
    __TORCH_METHOD(cpu)
    __TORCH_METHOD(cuda)
    __TORCH_METHOD(detach)
    __TORCH_METHOD(index)
    __TORCH_METHOD(max)
    __TORCH_METHOD(min)
    __TORCH_METHOD(new_empty)
    __TORCH_METHOD(new_zeros)
    __TORCH_METHOD(new_ones)
    __TORCH_METHOD(new_full)
    __TORCH_METHOD(zero_)
    __TORCH_METHOD(fill_)
    __TORCH_METHOD(copy_)
    __TORCH_METHOD(resize_)
    __TORCH_METHOD(resize_as_)
    __TORCH_METHOD(add_)
    __TORCH_METHOD(mul_)
    __TORCH_METHOD(div_)
    __TORCH_METHOD(addmm_)
    __TORCH_METHOD(transpose_)
    std::tuple<Tensor, Tensor> sort __ANY_ARGUMENTS const;
    Tensor operator[](__anything) const, operator+(__anything) const, operator-(__anything) const
        ,
        operator*(__anything) const, operator/(__anything) const, &operator+=(__anything);
};
__TORCH_OPERATIONS(__TORCH_FUNCTION)
typedef ArrayRef<Tensor> TensorList;
optional<Device> device_of(const Tensor &tensor);

template <class T>
using opmath_type = typename std::conditional<sizeof(T) == 2 && std::is_class<T>::value, float, T>::type;
template <class T, bool IsCuda>
using acc_type = typename std::conditional<std::is_integral<T>::value, int64_t, opmath_type<T>>::type;
template <class T> T ceil_div(T a, T b);

namespace cuda {
using namespace c10::cuda;
cudaDeviceProp *getCurrentDeviceProperties(), *getDeviceProperties(int64_t device);
::cublasContext *getCurrentCUDABlasHandle();
int warp_size();
template <class T> T ATenCeilDiv(T a, T b);
} // namespace cuda
} // namespace at

namespace torch {
using namespace at;
using Dtype = ScalarType;
constexpr ScalarType kUInt8 = kByte, kInt8 = kChar, kInt16 = kShort, kInt32 = kInt, kInt64 = kLong,
                     kFloat16 = kHalf, kFloat32 = kFloat, kFloat64 = kDouble, kU8 = kByte, kI32 = kInt,
                     kI64 = kLong, kF16 = kHalf, kF32 = kFloat, kF64 = kDouble;
} // namespace torch
