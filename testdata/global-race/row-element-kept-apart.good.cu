#define KERNEL(name) __global__ void name(float *rows, const int *targets, float *picked, int width)
#define ROW (rows + (size_t)blockIdx.x * width)

KERNEL(behind_a_barrier) {
  if (threadIdx.x == 0) picked[blockIdx.x] = ROW[targets[blockIdx.x]];
  __syncthreads();
  for (int i = threadIdx.x; i < width; i += blockDim.x) ROW[i] = 0;
}

KERNEL(spares_the_element) {
  const int target = targets[blockIdx.x];
  const float pivot = ROW[target];
  for (int i = threadIdx.x; i < width; i += blockDim.x)
    if (i != target) ROW[i] /= pivot;
}

KERNEL(stops_before_it) {
  const int length = targets[blockIdx.x];
  const float last = ROW[length];
  for (int i = threadIdx.x; i < length; i += blockDim.x) ROW[i] = last;
}

template <int HALO> KERNEL(fills_a_halo) {
  const float inner = ROW[targets[blockIdx.x]];
  for (int i = threadIdx.x; i < HALO; i += blockDim.x) ROW[i] = inner;
}

void run(float *rows, const int *targets, float *out, int count, int width) {
  behind_a_barrier<<<count, 128>>>(rows, targets, out, width);
  spares_the_element<<<count, 128>>>(rows, targets, out, width);
  stops_before_it<<<count, 128>>>(rows, targets, out, width);
  fills_a_halo<8><<<count, 128>>>(rows, targets, out, width);
}
