// The namespace torch, which shows all of ATen.
#pragma once
#include "library.h"
#include "stand_in/autograd.h"

namespace torch {
using namespace at;
using Dtype = at::ScalarType;
constexpr Dtype kUInt8 = at::kByte, kInt8 = at::kChar, kInt16 = at::kShort, kInt32 = at::kInt,
                kInt64 = at::kLong, kFloat16 = at::kHalf, kFloat32 = at::kFloat, kFloat64 = at::kDouble;
constexpr Dtype kU8 = kUInt8, kI8 = kInt8, kI16 = kInt16, kI32 = kInt32, kI64 = kInt64, kF16 = kFloat16,
                kF32 = kFloat32, kF64 = kFloat64;
__TORCH_FACTORIES

namespace cuda {
bool is_available();
size_t device_count();
void synchronize(int64_t device_index = -1);
} // namespace cuda
} // namespace torch
