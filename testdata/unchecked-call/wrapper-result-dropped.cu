template <class T> cudaError_t clear(T *values, size_t n) { return cudaMemset(values, 0, n * sizeof(T)); }  // expect: unchecked-call

void reset(int *counts, size_t n) { clear(counts, n); }  // expect: unchecked-call
