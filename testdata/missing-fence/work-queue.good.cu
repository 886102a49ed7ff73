__global__ void work(int *next, float *items, int n) {
  for (int i; (i = atomicAdd(next, 1)) < n;) items[i] *= 2;
}

void run(int *next, float *items, int n) { work<<<8, 64>>>(next, items, n); }
