// The overlap also looks like a race between threads; the aliasing is the cause.
__global__ void weigh(const double *weights, const short *ids, double *out) {
  extern __shared__ double cached_weights[];  // expect: dynamic-shared-alias
  extern __shared__ short cached_ids[];  // expect: dynamic-shared-alias
  cached_weights[threadIdx.x] = weights[threadIdx.x];  // expect: dynamic-shared-alias
  cached_ids[threadIdx.x] = ids[threadIdx.x];  // expect: dynamic-shared-alias
  __syncthreads();
  out[threadIdx.x] = cached_weights[threadIdx.x ^ 1] * cached_ids[threadIdx.x ^ 1];  // expect: dynamic-shared-alias
}

void run(const double *weights, const short *ids, double *out) {
  weigh<<<1, 64, 64 * (sizeof(double) + sizeof(short))>>>(weights, ids, out);
}
