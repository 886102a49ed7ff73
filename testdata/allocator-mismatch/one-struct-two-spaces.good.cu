// The same field holds host memory in one pair of functions and device memory in the other.
#include <cstdlib>

struct Matrix {
  float *cells;
};

void host_matrix_init(Matrix *m, size_t n) { m->cells = (float *)malloc(n * sizeof(float)); }
void host_matrix_free(Matrix *m) { free(m->cells); }
void device_matrix_init(Matrix *m, size_t n) { cudaMalloc(&m->cells, n * sizeof(float)); }
void device_matrix_free(Matrix *m) { cudaFree(m->cells); }
