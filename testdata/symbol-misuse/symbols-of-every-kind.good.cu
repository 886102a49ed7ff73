__constant__ float weights[4];
__managed__ float total;
template <class T> __device__ T bias;

static void upload(const void *symbol, const float *values) { cudaMemcpyToSymbol(symbol, values, 4); }

void upload_all(const float *values) {
  upload(weights, values);
  cudaMemcpyToSymbol(total, values, 4);
  cudaMemcpyToSymbol(bias<float>, values, 4);
}
