// What extensions for PyTorch 1 took from THC. It also serves beside the headers of a PyTorch that has none.
#pragma once
#include <ATen/cuda/CUDAContext.h>

#define THCudaCheck C10_CUDA_CHECK
#define THCublasCheck TORCH_CUDABLAS_CHECK
#define THAssert TORCH_CHECK
#define THArgCheck TORCH_CHECK
#define THError AT_ERROR
struct THCState;
template <class T> T THCCeilDiv(T a, T b);
template <class T> T THCRoundUp(T a, T b);
