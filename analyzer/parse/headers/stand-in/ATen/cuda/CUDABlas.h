// cuBLAS's products for every type of element.
#pragma once
#include "CUDAContext.h"

namespace at::cuda::blas {
template <class T>
void gemm(char transa, char transb, int64_t m, int64_t n, int64_t k, opmath_type<T> alpha, const T *a,
          int64_t lda, const T *b, int64_t ldb, opmath_type<T> beta, T *c, int64_t ldc);
template <class T>
void gemv(char trans, int64_t m, int64_t n, T alpha, const T *a, int64_t lda, const T *x, int64_t incx,
          T beta, T *y, int64_t incy);
} // namespace at::cuda::blas
