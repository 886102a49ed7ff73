// The value of each call is a constant, but its store still happens.
template <class T> __host__ __device__ constexpr int put(T *row, int at) {
  row[at] = 1; // expect: out-of-bounds
  return 0;
}

__global__ void inConstexprFunction(int *out) {
  __shared__ int row[32];
  const int status = put(row, threadIdx.x + 1);
  out[threadIdx.x] = status;
}

__global__ void inLambda(int *out) {
  __shared__ int row[32];
  auto mark = [] {
    row[threadIdx.x + 1] = 1; // expect: out-of-bounds #2
    return true;
  };
  if (mark()) out[threadIdx.x] = 1;
}

__global__ void beforeComma(int *out) {
  __shared__ int row[32];
  out[threadIdx.x] = (row[threadIdx.x + 1] = 1, true) ? 1 : 2; // expect: out-of-bounds #3
}

void run(int *out) {
  inConstexprFunction<<<1, 32>>>(out);
  inLambda<<<1, 32>>>(out);
  beforeComma<<<1, 32>>>(out);
}
