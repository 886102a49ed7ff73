// flags: -arch=sm_90
// Bulk copies, which an mbarrier's phase or a bulk group tracks.

__device__ unsigned in_shared(const void *at) { return (unsigned)__cvta_generic_to_shared(at); }
__device__ void init(unsigned long long *gate, int count) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(in_shared(gate)), "r"(count));
}
__device__ void arrive(unsigned long long *gate) {
  asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(in_shared(gate)));
}
__device__ void wait(unsigned long long *gate, int parity) {
  asm volatile("{ .reg .pred p;\nagain: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1;\n@!p bra again; }"
               ::"r"(in_shared(gate)), "r"(parity));
}
__device__ void expect(unsigned long long *gate, int bytes) {
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(in_shared(gate)), "r"(bytes));
}
__device__ void load(float *to, const float *from, int bytes, unsigned long long *gate) {
  asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
               ::"r"(in_shared(to)), "l"(from), "r"(bytes), "r"(in_shared(gate)));
}

__global__ void parity(const float *in, float *out, int tiles) {
  __shared__ __align__(16) float tile[128];
  __shared__ unsigned long long full;
  if (threadIdx.x == 0) init(&full, 1);
  __syncthreads();
  for (int k = 0; k < tiles; k++) {
    if (threadIdx.x == 0) {
      expect(&full, sizeof tile);
      load(tile, in + k * 128, sizeof tile, &full);
    }
    wait(&full, k & 1);
    out[k * 128 + threadIdx.x] = tile[threadIdx.x];
    __syncthreads();
  }
}

__global__ void bytes(const float *in, float *out) {
  __shared__ __align__(16) float a[128], b[128];
  __shared__ unsigned long long full;
  if (threadIdx.x == 0) init(&full, 1);
  __syncthreads();
  if (threadIdx.x == 0) {
    expect(&full, sizeof a + sizeof b);
    load(a, in, sizeof a, &full);
    load(b, in + 128, sizeof b, &full);
  }
  unsigned done = 0;
  while (!done)
    asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], 0; selp.u32 %0, 1, 0, p; }"
                 : "=r"(done) : "r"(in_shared(&full)));
  out[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];
}

__global__ void source_reused(float *out, int tiles) {
  __shared__ __align__(16) float tile[128];
  for (int k = 0; k < tiles; k++) {
    tile[threadIdx.x] = k;
    asm volatile("fence.proxy.async;");
    __syncthreads();
    if (threadIdx.x == 0) {
      asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 512;" ::"l"(out + k * 128), "r"(in_shared(tile)));
      asm volatile("cp.async.bulk.commit_group;");
      asm volatile("cp.async.bulk.wait_group.read 0;");
    }
    __syncthreads();
  }
}

__global__ void tracked(const float *in, float *out) {
  __shared__ float tile[128];
  __shared__ unsigned long long full;
  if (threadIdx.x == 0) init(&full, 128);
  __syncthreads();
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(in_shared(tile + threadIdx.x)), "l"(in + threadIdx.x));
  asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(in_shared(&full)));
  wait(&full, 0);
  out[threadIdx.x] = tile[127 - threadIdx.x];
}

__global__ void specialised(const float *in, float *out, int tiles) {
  __shared__ __align__(16) float ring[2][128];
  __shared__ unsigned long long full[2], empty[2];
  if (threadIdx.x < 2) {
    init(&full[threadIdx.x], 1);
    init(&empty[threadIdx.x], 128);
  }
  __syncthreads();
  if (threadIdx.x == 128) {
    for (int k = 0; k < tiles; k++) {
      wait(&empty[k % 2], (k / 2 + 1) % 2);
      expect(&full[k % 2], sizeof ring[0]);
      load(ring[k % 2], in + k * 128, sizeof ring[0], &full[k % 2]);
    }
  } else if (threadIdx.x < 128) {
    for (int k = 0; k < tiles; k++) {
      wait(&full[k % 2], k / 2 % 2);
      out[k * 128 + threadIdx.x] = ring[k % 2][threadIdx.x];
      arrive(&empty[k % 2]);
    }
  }
}

void run(const float *in, float *out, int tiles) {
  parity<<<1, 128>>>(in, out, tiles);
  bytes<<<1, 128>>>(in, out);
  source_reused<<<1, 128>>>(out, tiles);
  tracked<<<1, 128>>>(in, out);
  specialised<<<1, 160>>>(in, out, 8);
}
