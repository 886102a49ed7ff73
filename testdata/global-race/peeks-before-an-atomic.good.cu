__global__ void maximum(const int *x, int *best) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (*(volatile int *)best < x[i]) atomicMax(best, x[i]);
}

__global__ void search(const int *x, int *found) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (*found) return;
  if (x[i] > 0) atomicOr(found, 1);
}

__global__ void relax(const int *targets, const int *lengths, int *distances) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (lengths[i] < distances[targets[i]]) atomicMin(&distances[targets[i]], lengths[i]);
}

void run(const int *x, const int *y, int *out) {
  maximum<<<4, 256>>>(x, out);
  search<<<4, 256>>>(x, out);
  relax<<<4, 256>>>(x, y, out);
}
