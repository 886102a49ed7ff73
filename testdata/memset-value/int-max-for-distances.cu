#include <climits>

void reset(int *distances, int vertices) { cudaMemset(distances, INT_MAX, vertices * sizeof(int)); }  // expect: memset-value
