__global__ void reverse(const float *in, float *out) {
  __shared__ float row[64];
  const unsigned address = __cvta_generic_to_shared(row + threadIdx.x);
  asm volatile("st.shared.f32 [%0], %1;" ::"r"(address), "f"(in[threadIdx.x]) : "memory");
  __syncthreads();
  out[threadIdx.x] = row[63 - threadIdx.x];
}

void run(const float *in, float *out) { reverse<<<1, 64>>>(in, out); }
