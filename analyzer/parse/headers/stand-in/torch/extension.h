// The stand-in for PyTorch's C++ interface: declarations alone, under PyTorch's own qualified names.
#pragma once
#include "all.h"

namespace torch {
template <class Function> Function wrap_pybind_function(Function function);
}

// An installed pybind11 comes first, so that a file can include both.
#if __has_include(<pyconfig.h>)
#include <pybind11/pybind11.h>
#else
#include "stand_in/bindings.h"
#endif
