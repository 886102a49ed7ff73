// Custom functions of autograd, and the values that their context keeps.
#pragma once
#include "tensor.h"

namespace c10 {
struct IValue {
    IValue();
    template <class T> IValue(const T &value);
    template <class T> T to() const;
    int64_t toInt() const;
    double toDouble() const;
    bool toBool() const, isNone() const;
    at::Tensor toTensor() const;
    ScalarType toScalarType() const;
    std::vector<int64_t> toIntVector() const, toIntList() const;
    const std::string &toStringRef() const;
};
} // namespace c10

namespace torch::autograd {
at::Tensor make_variable(at::Tensor data, bool requires_grad = false);
using Variable = at::Tensor;
using variable_list = std::vector<Variable>;
using tensor_list = variable_list;
void increment_version(const Variable &tensor);

struct AutogradContext {
    std::unordered_map<std::string, c10::IValue> saved_data;
    void save_for_backward(variable_list tensors), mark_dirty(const variable_list &tensors),
        mark_non_differentiable(const variable_list &tensors), set_materialize_grads(bool wanted);
    variable_list get_saved_variables() const;
    bool needs_input_grad(size_t index) const;
};

template <class T> struct Function {
    template <class Self = T, class... Arguments>
    static auto apply(Arguments &&...arguments) -> decltype(Self::forward(nullptr, arguments...));
};
} // namespace torch::autograd
