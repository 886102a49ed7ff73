constexpr int kRadius = 3;

__global__ void blur(const float *padded, float *out) {
  extern __shared__ float window[];
  for (int i = threadIdx.x; i < blockDim.x + 2 * kRadius; i += blockDim.x)
    window[i] = padded[blockIdx.x * blockDim.x + i];  // expect: dynamic-shared-too-small
  __syncthreads();
  float sum = 0;
  for (int k = 0; k <= 2 * kRadius; ++k) sum += window[threadIdx.x + k];  // expect: dynamic-shared-too-small
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

void blur_line(const float *padded, float *out, int n) { blur<<<n / 256, 256, 256 * sizeof(float)>>>(padded, out); }  // expect: dynamic-shared-too-small
