__global__ void centre(float *x) {
  __shared__ float slots[64];
  const int t = threadIdx.x;
  auto first_of = [&](auto value) {
    slots[t] = value;  // expect: shared-race
    __syncthreads();
    return slots[0];  // expect: shared-race
  };
  const float offset = first_of(x[t]);
  x[t] = first_of(x[t] * offset);
}
void run(float *x) { centre<<<1, 64>>>(x); }
