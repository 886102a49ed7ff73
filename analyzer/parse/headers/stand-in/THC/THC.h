// What extensions for PyTorch 1 took from THC. It also serves beside the headers of a PyTorch that has none.
#pragma once
#include <ATen/cuda/CUDAContext.h>

struct THCState;
#define THCudaCheck C10_CUDA_CHECK
#define THCublasCheck TORCH_CUDABLAS_CHECK
#define THAssert TORCH_CHECK
#define THArgCheck TORCH_CHECK
#define THError AT_ERROR
cudaStream_t THCState_getCurrentStream(THCState *state);
cublasContext *THCState_getCurrentBlasHandle(THCState *state);
void *THCudaMalloc(THCState *state, size_t bytes), THCudaFree(THCState *state, void *pointer);
template <class T> T THCCeilDiv(T a, T b);
template <class T> T THCRoundUp(T a, T b);
