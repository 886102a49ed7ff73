__global__ void iterate(float *x, float tolerance) {
  __shared__ float residual;
  do {
    __syncthreads();
    x[threadIdx.x] /= 2;
    if (threadIdx.x == 0) residual = x[0];
    __syncthreads();
  } while (residual > tolerance);
}

void run(float *x, float tolerance) { iterate<<<1, 64>>>(x, tolerance); }
