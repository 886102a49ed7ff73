__global__ void direct(int *x) { x[threadIdx.x] += 1; }
__global__ void staged(int *x) {
  extern __shared__ int stage[];
  stage[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = stage[threadIdx.x ^ 1];
}

struct Variant {
  void (*kernel)(int *);
  size_t shared_bytes;
};
static const Variant kVariants[] = {{direct, 0}, {staged, 256}};

void run(int *x, int which) { kVariants[which].kernel<<<1, 64, kVariants[which].shared_bytes>>>(x); }
