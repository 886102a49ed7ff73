__global__ void scale(float *x, const float *mask) {
  extern __shared__ float cached_mask[];
  if (mask) {
    cached_mask[threadIdx.x] = mask[threadIdx.x];
    __syncthreads();
  }
  x[threadIdx.x] *= mask ? cached_mask[threadIdx.x ^ 1] : 2;
}

void run(float *x, const float *mask) {
  size_t bytes = 0;
  if (mask != nullptr) bytes += 64 * sizeof(float);
  scale<<<1, 64, bytes>>>(x, mask);
}
