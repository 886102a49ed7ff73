__global__ void scratch_sum(float *out, int width) {
  float *scratch = new float[width];
  if (scratch) scratch[0] = 1;
  out[threadIdx.x] = scratch ? scratch[0] : 0;
  delete[] scratch;
}

void run(float *out, int width) { scratch_sum<<<1, 64>>>(out, width); }
