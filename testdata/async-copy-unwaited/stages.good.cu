// Pipelines of several stages, over a count of tiles that is given at run time.

__device__ unsigned in_shared(const void *at) { return (unsigned)__cvta_generic_to_shared(at); }
__device__ void copy16(void *to, const void *from) {
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(in_shared(to)), "l"(from));
}
__device__ void commit() { asm volatile("cp.async.commit_group;"); }
template <int N> __device__ void wait() { asm volatile("cp.async.wait_group %0;" ::"n"(N)); }

constexpr int kStages = 4;

__global__ void steady(const float4 *in, float *out, int tiles) {
  __shared__ float4 ring[kStages][128];
  float sum = 0;
  for (int k = 0; k < kStages - 1; k++) {
    if (k < tiles) copy16(&ring[k][threadIdx.x], &in[k * 128 + threadIdx.x]);
    commit();
  }
  for (int k = 0; k < tiles; k++) {
    wait<kStages - 2>();
    __syncthreads();
    const int next = k + kStages - 1;
    if (next < tiles) copy16(&ring[next % kStages][threadIdx.x], &in[next * 128 + threadIdx.x]);
    commit();
    sum += ring[k % kStages][127 - threadIdx.x].x;
  }
  out[threadIdx.x] = sum;
}

__global__ void drained(const float4 *in, float *out, int tiles) {
  __shared__ float4 ring[3][128];
  float sum = 0;
  for (int k = 0; k < 2; k++) {
    copy16(&ring[k][threadIdx.x], &in[k * 128 + threadIdx.x]);
    commit();
  }
  wait<1>();
  __syncthreads();
  for (int k = 2; k < tiles; k++) {
    copy16(&ring[k % 3][threadIdx.x], &in[k * 128 + threadIdx.x]);
    commit();
    sum += ring[(k - 2) % 3][127 - threadIdx.x].x;
    wait<1>();
    __syncthreads();
  }
  wait<0>();
  __syncthreads();
  for (int k = tiles - 2; k < tiles; k++) sum += ring[k % 3][127 - threadIdx.x].x;
  out[threadIdx.x] = sum;
}

__global__ void last_round(const float4 *in, float *out, int tiles) {
  __shared__ float4 ring[2][128];
  float sum = 0;
  copy16(&ring[0][threadIdx.x], &in[threadIdx.x]);
  commit();
  for (int k = 0; k < tiles; k++) {
    if (k + 1 < tiles) {
      copy16(&ring[(k + 1) % 2][threadIdx.x], &in[(k + 1) * 128 + threadIdx.x]);
      commit();
    }
    if (k + 1 == tiles) wait<0>();
    wait<1>();
    __syncthreads();
    sum += ring[k % 2][127 - threadIdx.x].x;
    __syncthreads();
  }
  out[threadIdx.x] = sum;
}

__global__ void toggled(const float4 *in, float *out, int tiles) {
  __shared__ float4 ring[2][128];
  float sum = 0;
  int front = 0;
  copy16(&ring[front][threadIdx.x], &in[threadIdx.x]);
  commit();
  for (int k = 1; k < tiles; k++) {
    copy16(&ring[front ^ 1][threadIdx.x], &in[k * 128 + threadIdx.x]);
    commit();
    wait<1>();
    __syncthreads();
    sum += ring[front][127 - threadIdx.x].x;
    __syncthreads();
    front ^= 1;
  }
  wait<0>();
  __syncthreads();
  out[threadIdx.x] = sum + ring[front][127 - threadIdx.x].x;
}

void run(const float4 *in, float *out, int tiles) {
  if (tiles < 4) return;
  steady<<<1, 128>>>(in, out, tiles);
  drained<<<1, 128>>>(in, out, tiles);
  last_round<<<1, 128>>>(in, out, tiles);
  toggled<<<1, 128>>>(in, out, tiles);
}
