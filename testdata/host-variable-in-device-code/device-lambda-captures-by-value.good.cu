float gain = 2;

template <class Body> __global__ void for_each(int n, Body body) {
  if (threadIdx.x < n) body(threadIdx.x);
}

void amplify(float *x, int n) {
  const float local_gain = gain;
  for_each<<<1, 256>>>(n, [=] __device__(int i) { x[i] *= local_gain; });
}
