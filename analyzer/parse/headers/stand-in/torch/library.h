// Registration of operators with PyTorch's dispatcher.
#pragma once
#include "stand_in/aten.h"

namespace c10 {
enum class DispatchKey {
    CPU,
    CUDA,
    Meta,
    Autograd,
    AutogradCUDA,
    Autocast,
    AutocastCUDA = Autocast,
    CompositeExplicitAutograd,
    CompositeImplicitAutograd
};
template <class Signature> struct TypedOperatorHandle;
template <class Result, class... Parameters> struct TypedOperatorHandle<Result(Parameters...)> {
    Result call(Parameters...) const;
};
struct OperatorHandle {
    template <class Signature> TypedOperatorHandle<Signature> typed() const;
};
struct Dispatcher {
    static Dispatcher &singleton();
    OperatorHandle findSchemaOrThrow(const char *name, const char *overload);
};
namespace impl {
struct ExcludeDispatchKeyGuard {
    ExcludeDispatchKeyGuard(DispatchKey key);
};
} // namespace impl
} // namespace c10
namespace at {
namespace autocast {
template <class T> T cached_cast(ScalarType type, const T &value, DeviceType device = kCUDA);
}
enum class Tag { flexible_layout, needs_exact_strides, needs_fixed_stride_order, pt2_compliant_tag };
}

namespace torch {
struct CustomClassHolder {};
struct CppFunction {};
template <class Key, class Function> CppFunction dispatch(Key key, Function &&function);
template <class... Arguments> int init();

template <class Class> struct class_ {
    class_(const std::string &space, const std::string &name);
    template <class... Arguments> class_ &def(Arguments &&...);
    template <class... Arguments> class_ &def_pickle(Arguments &&...);
};

class Library {
  public:
    Library &def(const char *schema, const std::vector<at::Tag> &tags = {});
    template <class Function> Library &def(const char *name, Function &&function);
    template <class Function> Library &impl(const char *name, Function &&function);
    template <class Key, class Function> Library &impl(const char *name, Key &&key, Function &&function);
    Library &set_python_module(const char *module, const char *context = "");
    template <class Class> torch::class_<Class> class_(const std::string &name);
};

struct RegisterOperators {
    RegisterOperators();
    template <class Function> RegisterOperators(const std::string &name, Function &&function);
    template <class Function> RegisterOperators &&op(const std::string &name, Function &&function);
};
namespace jit {
using torch::RegisterOperators;
}
} // namespace torch

#define TORCH_FN(function) (&function)
#define TORCH_SELECTIVE_NAME(name) name
#define TORCH_SELECTIVE_SCHEMA(schema) schema
#define TORCH_LIBRARY(space, m) void TORCH_LIBRARY_init_##space(torch::Library &m)
#define TORCH_LIBRARY_FRAGMENT(space, m) \
    void C10_ANONYMOUS_VARIABLE(TORCH_LIBRARY_FRAGMENT_init_##space##_)(torch::Library & m)
#define TORCH_LIBRARY_IMPL(space, key, m) \
    void C10_ANONYMOUS_VARIABLE(TORCH_LIBRARY_IMPL_init_##space##_##key##_)(torch::Library & m)
