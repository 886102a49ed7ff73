template <int HEAD> __device__ void spin(float *x) {
  for (int i = 0; i < HEAD; i++)
    for (int j = 0; j < HEAD; j++)
      for (int k = 0; k < 4; k++) x[threadIdx.x] += i * j + k;
}

template <int HEAD> __global__ void attend(float *x) {
  if (HEAD != 5) {
    __trap();
    return;
  }
  spin<HEAD>(x);
  if (threadIdx.x < 32) __syncthreads();  // expect: barrier-divergence
  x[threadIdx.x] = 0;
}

template <int... HEADS> void launch_all(float *x) { (attend<HEADS><<<1, 64>>>(x), ...); }

void run(float *x) { launch_all<1, 2, 3, 4, 5, 6, 7, 8>(x); }
