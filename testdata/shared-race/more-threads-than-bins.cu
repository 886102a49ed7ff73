__global__ void directions(cudaTextureObject_t image, float *out) {
  __shared__ float bins[32];
  if (threadIdx.x < 32) bins[threadIdx.x] = 0;
  __syncthreads();
  int bin = tex2D<float>(image, threadIdx.x % 16, threadIdx.x / 16) * 32;
  if (bin > 31) bin = 0;
  bins[bin] += 1; // expect: shared-race
  __syncthreads();
  if (threadIdx.x < 32) out[threadIdx.x] = bins[threadIdx.x];
}

void run(cudaTextureObject_t image, float *out) { directions<<<1, 128>>>(image, out); }
