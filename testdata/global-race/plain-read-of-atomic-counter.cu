// The count may have moved on by the time that it is read.
__global__ void gather(const int *x, int *count, int *out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (x[i] > 0) {
    atomicAdd(count, 1);
    out[*count - 1] = x[i]; // expect: global-race
  }
}

// A plain read that races with an atomic has no defined value, though this one only spares work.
__global__ void maximum(const int *x, int *best) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (*best < x[i]) atomicMax(best, x[i]); // expect: global-race #2
}

void run(const int *x, int *count, int *out) {
  gather<<<4, 256>>>(x, count, out);
  maximum<<<4, 256>>>(x, count);
}
