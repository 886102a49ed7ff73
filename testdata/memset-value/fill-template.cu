template <class T> void fill(T *values, T value, size_t n) { cudaMemset(values, value, n * sizeof(T)); }  // expect: memset-value

void init(double *probabilities, size_t n) { fill(probabilities, 0.5, n); }  // expect: memset-value
