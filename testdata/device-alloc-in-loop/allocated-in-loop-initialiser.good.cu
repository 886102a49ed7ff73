__global__ void walk(int *out) {
  int *steps;
  int i = 0;
  for (steps = new int[8]; steps && i < 8; ++i) steps[i] = i;
  out[threadIdx.x] = steps ? steps[7] : -1;
  delete[] steps;
}

void run(int *out) { walk<<<1, 32>>>(out); }
