extern __shared__ float xs[];  // expect: dynamic-shared-alias
extern __shared__ float ys[];  // expect: dynamic-shared-alias

__global__ void offsets(const float2 *points, float *out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  xs[threadIdx.x] = points[i].x;  // expect: dynamic-shared-alias
  ys[threadIdx.x] = points[i].y;  // expect: dynamic-shared-alias
  __syncthreads();
  out[i] = hypotf(xs[threadIdx.x] - xs[0], ys[threadIdx.x] - ys[0]);  // expect: dynamic-shared-alias
}
