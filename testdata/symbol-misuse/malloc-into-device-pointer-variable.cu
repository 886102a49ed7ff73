__device__ float *samples;

void init(size_t n) { cudaMalloc(&samples, n * sizeof(float)); }  // expect: symbol-misuse
