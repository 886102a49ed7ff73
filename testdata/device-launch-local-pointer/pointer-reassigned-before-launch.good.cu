__global__ void child(const int *in, int *out) { out[threadIdx.x] = in[threadIdx.x]; }

__global__ void parent(int *spill, int *out) {
  int local[4] = {1, 2, 3, 4};
  int *items = local;
  for (int i = 0; i < 4; ++i) spill[i] = items[i];
  items = spill;
  child<<<1, 4>>>(items, out);
}

void run(int *spill, int *out) { parent<<<1, 1>>>(spill, out); }
