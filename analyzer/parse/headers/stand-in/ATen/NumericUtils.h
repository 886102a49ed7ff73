// Mathematics for every type of element.
#pragma once
#include <torch/stand_in/aten.h>

namespace at {
template <class T> bool _isnan(T value);
template <class T> bool _isinf(T value);
#define __TORCH_NUMERIC(name) \
    template <class T, std::enable_if_t<std::is_convertible_v<T, float>, int> = 0> T name(T x);
__TORCH_NUMERIC(exp)
__TORCH_NUMERIC(log)
__TORCH_NUMERIC(log1p)
__TORCH_NUMERIC(tan)
} // namespace at
