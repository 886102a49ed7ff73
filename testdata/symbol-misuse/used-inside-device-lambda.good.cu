__constant__ float gain;

template <class Body> __global__ void for_each(Body body) { body(threadIdx.x); }

void amplify(float *x) {
  for_each<<<1, 32>>>([=] __device__(int i) { x[i] *= gain; });
}
