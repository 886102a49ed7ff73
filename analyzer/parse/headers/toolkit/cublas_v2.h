// cuBLAS's handle and its most used routines. The analyzer's table has their parameters.
#ifndef __CUDALINT_CUBLAS_H
#define __CUDALINT_CUBLAS_H
#include <cuda_fp16.h>
#include <cuda_runtime.h>

typedef struct cublasContext *cublasHandle_t;
typedef enum cublasStatus_t {
    CUBLAS_STATUS_SUCCESS = 0,
    CUBLAS_STATUS_NOT_INITIALIZED = 1,
    CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7,
    CUBLAS_STATUS_ARCH_MISMATCH = 8,
    CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13,
    CUBLAS_STATUS_INTERNAL_ERROR = 14,
    CUBLAS_STATUS_NOT_SUPPORTED = 15
} cublasStatus_t;
typedef enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum cublasPointerMode_t { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum cublasMath_t { CUBLAS_DEFAULT_MATH = 0, CUBLAS_TENSOR_OP_MATH = 1, CUBLAS_TF32_TENSOR_OP_MATH = 3 } cublasMath_t;
typedef enum cublasComputeType_t {
    CUBLAS_COMPUTE_16F = 64,
    CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_64F = 70,
    CUBLAS_COMPUTE_32I = 72,
    CUBLAS_COMPUTE_32F_FAST_16F = 74,
    CUBLAS_COMPUTE_32F_FAST_16BF = 75,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;
typedef enum cublasGemmAlgo_t { CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99 } cublasGemmAlgo_t;

const char *cublasGetStatusString(cublasStatus_t status);
#ifdef __cplusplus
#define __CUBLAS(name) template <class... Arguments> cublasStatus_t cublas##name(Arguments...);
#else
#define __CUBLAS(name) cublasStatus_t cublas##name();
#endif
#define __CUBLAS_REAL(name) \
    __CUBLAS(S##name) \
    __CUBLAS(D##name)
__CUBLAS(Create)
__CUBLAS(Destroy)
__CUBLAS(SetStream)
__CUBLAS(SetPointerMode)
__CUBLAS(SetMathMode)
__CUBLAS(SetVector)
__CUBLAS(GetVector)
__CUBLAS(SetMatrix)
__CUBLAS(GetMatrix)
__CUBLAS(Isamax)
__CUBLAS(Idamax)
__CUBLAS(Hgemm)
__CUBLAS(GemmEx)
__CUBLAS(GemmBatchedEx)
__CUBLAS(GemmStridedBatchedEx)
__CUBLAS_REAL(axpy)
__CUBLAS_REAL(copy)
__CUBLAS_REAL(dot)
__CUBLAS_REAL(nrm2)
__CUBLAS_REAL(scal)
__CUBLAS_REAL(asum)
__CUBLAS_REAL(gemv)
__CUBLAS_REAL(ger)
__CUBLAS_REAL(geam)
__CUBLAS_REAL(gemm)
__CUBLAS_REAL(gemmBatched)
__CUBLAS_REAL(gemmStridedBatched)
#endif
