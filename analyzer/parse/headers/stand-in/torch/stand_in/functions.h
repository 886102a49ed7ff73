// ATen's free functions: factories, operations, and checks of arguments.
#pragma once
#include "tensor.h"

// Both at:: and torch:: have their own.
#define __TORCH_FACTORIES \
    at::Tensor empty(at::IntArrayRef size, at::TensorOptions options = {}, \
                     std::optional<at::MemoryFormat> format = std::nullopt); \
    at::Tensor full(at::IntArrayRef size, const at::Scalar &value, at::TensorOptions options = {}); \
    at::Tensor full_like(const at::Tensor &self, const at::Scalar &value, at::TensorOptions options = {}, \
                         std::optional<at::MemoryFormat> format = std::nullopt); \
    at::Tensor from_blob(void *data, at::IntArrayRef sizes, const at::TensorOptions &options = {}); \
    at::Tensor from_blob(void *data, at::IntArrayRef sizes, at::IntArrayRef strides, \
                         const at::TensorOptions &options = {}); \
    at::Tensor from_blob(void *data, at::IntArrayRef sizes, const std::function<void(void *)> &deleter, \
                         const at::TensorOptions &options = {}); \
    at::Tensor from_blob(void *data, at::IntArrayRef sizes, at::IntArrayRef strides, \
                         const std::function<void(void *)> &deleter, const at::TensorOptions &options = {}); \
    __TORCH_LIKE(empty) \
    __TORCH_FILLED(zeros) \
    __TORCH_FILLED(ones) \
    __TORCH_FILLED(rand) \
    __TORCH_FILLED(randn)
#define __TORCH_LIKE(name) \
    at::Tensor name##_like(const at::Tensor &self, at::TensorOptions options = {}, \
                           std::optional<at::MemoryFormat> format = std::nullopt);
#define __TORCH_FILLED(name) \
    at::Tensor name(at::IntArrayRef size, at::TensorOptions options = {}); \
    __TORCH_LIKE(name)

#define __TORCH_FUNCTION(name) Tensor name __ANY_ARGUMENTS, &name##_out __ANY_ARGUMENTS;
// The tensor keeps these from competing with the C library's under `using namespace at`.
#define __TORCH_ELEMENTWISE_FUNCTION(name) \
    Tensor name(const Tensor &self, __anything = {}, __anything = {}, __anything = {}, __anything = {}), \
        &name##_out __ANY_ARGUMENTS;
#define __TORCH_PAIR_FUNCTION(name) \
    std::tuple<Tensor, Tensor> name __ANY_ARGUMENTS, name##_out __ANY_ARGUMENTS;
#define __TORCH_SPLIT_FUNCTION(name) std::vector<Tensor> name __ANY_ARGUMENTS;

struct THCState;

namespace at {
__TORCH_FACTORIES
__TORCH_ELEMENTWISE(__TORCH_ELEMENTWISE_FUNCTION)
__TORCH_OPERATIONS(__TORCH_FUNCTION)
__TORCH_FUNCTIONS(__TORCH_FUNCTION)
__TORCH_PAIRS(__TORCH_PAIR_FUNCTION)
__TORCH_SPLITS(__TORCH_SPLIT_FUNCTION)

Tensor clone(const Tensor &self, optional<MemoryFormat> format = nullopt),
    reshape(const Tensor &self, IntArrayRef shape), permute(const Tensor &self, IntArrayRef dims),
    flatten(const Tensor &self, int64_t start_dim = 0, int64_t end_dim = -1), squeeze(const Tensor &self),
    squeeze(const Tensor &self, int64_t dim), unsqueeze(const Tensor &self, int64_t dim),
    t(const Tensor &self), transpose(const Tensor &self, int64_t dim0, int64_t dim1),
    select(const Tensor &self, int64_t dim, int64_t index),
    narrow(const Tensor &self, int64_t dim, int64_t start, int64_t length),
    slice(const Tensor &self, int64_t dim = 0, optional<int64_t> start = nullopt,
          optional<int64_t> end = nullopt, int64_t step = 1);
Tensor &relu_ __ANY_ARGUMENTS, &leaky_relu_ __ANY_ARGUMENTS, &elu_ __ANY_ARGUMENTS, &silu_ __ANY_ARGUMENTS,
    &gelu_ __ANY_ARGUMENTS, &sigmoid_ __ANY_ARGUMENTS, &tanh_ __ANY_ARGUMENTS, &clamp_ __ANY_ARGUMENTS,
    &fill_ __ANY_ARGUMENTS, &zero_ __ANY_ARGUMENTS;
Tensor pow(const Scalar &base, const Tensor &exponent);
Tensor max(const Tensor &self), max(const Tensor &self, const Tensor &other), min(const Tensor &self),
    min(const Tensor &self, const Tensor &other);
std::tuple<Tensor, Tensor> max(const Tensor &self, int64_t dim, bool keepdim = false),
    min(const Tensor &self, int64_t dim, bool keepdim = false);
std::tuple<Tensor, Tensor> _unique __ANY_ARGUMENTS;
std::tuple<Tensor, Tensor, Tensor> _unique2 __ANY_ARGUMENTS, unique_dim __ANY_ARGUMENTS,
    unique_consecutive __ANY_ARGUMENTS;
std::vector<Tensor> meshgrid __ANY_ARGUMENTS, broadcast_tensors __ANY_ARGUMENTS;
bool equal(const Tensor &a, const Tensor &b), allclose __ANY_ARGUMENTS, is_floating_point(const Tensor &self);
int64_t numel(const Tensor &self), size(const Tensor &self, int64_t dim),
    stride(const Tensor &self, int64_t dim);
optional<Device> device_of(const Tensor &tensor), device_of(const optional<Tensor> &tensor);
void manual_seed(uint64_t seed);

using CheckedFrom = const char *;
struct TensorArg {
    const Tensor &tensor;
    TensorArg(const Tensor &tensor, const char *name, int position);
    const Tensor *operator->() const, &operator*() const;
};
void checkAllSameGPU(CheckedFrom, ArrayRef<TensorArg>), checkAllSameType(CheckedFrom, ArrayRef<TensorArg>),
    checkAllContiguous(CheckedFrom, ArrayRef<TensorArg>), checkContiguous(CheckedFrom, const TensorArg &),
    checkDim(CheckedFrom, const TensorArg &, int64_t rank), checkSize __ANY_ARGUMENTS,
    checkSameGPU __ANY_ARGUMENTS, checkSameType __ANY_ARGUMENTS, checkSameSize __ANY_ARGUMENTS,
    checkScalarType __ANY_ARGUMENTS, checkDeviceType __ANY_ARGUMENTS, checkBackend __ANY_ARGUMENTS;
MaybeOwned<Tensor> borrow_from_optional_tensor(const optional<Tensor> &tensor);

struct Generator {
    template <class T> T *get() const;
    std::mutex &mutex();
    uint64_t current_seed() const;
    void set_current_seed(uint64_t seed);
    bool defined() const;
};
template <class T> T *check_generator(optional<Generator> generator);
template <class T> T *get_generator_or_default(const optional<Generator> &given, const Generator &fallback);

struct Context {
    bool deterministicAlgorithms() const, allowTF32CuBLAS() const, allowTF32CuDNN() const,
        benchmarkCuDNN() const, deterministicCuDNN() const;
    void alertNotDeterministic(string_view caller);
    THCState *lazyInitCUDA(), *getTHCState();
    const Generator &defaultGenerator(Device device);
};
Context &globalContext();

struct NoGradGuard {
    NoGradGuard();
};
struct AutoNonVariableTypeMode {
    AutoNonVariableTypeMode(bool enabled = true);
};
struct AutoDispatchBelowADInplaceOrView {
    AutoDispatchBelowADInplaceOrView();
};

namespace indexing {
constexpr nullopt_t None = nullopt;
constexpr struct EllipsisIndexType {
} Ellipsis;
struct Slice {
    Slice(optional<int64_t> start = nullopt, optional<int64_t> stop = nullopt,
          optional<int64_t> step = nullopt);
};
} // namespace indexing
} // namespace at
