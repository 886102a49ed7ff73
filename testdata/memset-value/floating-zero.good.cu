template <class T> void clear(T *values, size_t n) { cudaMemset(values, T(0), n * sizeof(T)); }

void reset(float *a, double *b, size_t n) {
  clear(a, n);
  cudaMemset(b, 0.0, n * sizeof(double));
}
