// The array is declared at file scope, and the byte count is a field that keeps its default.
extern __shared__ unsigned char arena[];

struct Plan {
  dim3 grid, block;
  size_t shared_bytes = 0;
};

template <class T> __device__ T *carve() { return reinterpret_cast<T *>(arena); }

__global__ void swap_pairs(double *values) {
  double *stage = carve<double>();
  stage[threadIdx.x] = values[threadIdx.x];  // expect: dynamic-shared-missing
  __syncthreads();
  values[threadIdx.x] = stage[threadIdx.x ^ 1];
}

static Plan make_plan(int threads) {
  Plan plan;
  plan.block.x = threads;
  return plan;
}

void run(double *values) {
  const Plan plan = make_plan(256);
  swap_pairs<<<plan.grid, plan.block, plan.shared_bytes>>>(values);  // expect: dynamic-shared-missing
}
