// The macros are missing on purpose, so what these statements assign is unknown.
static int threads;

__global__ void clear(float *out) { out[threadIdx.x] = 0; }

static void choose() {
  if (WANTED_THREADS >= 1)
    threads = WANTED_THREADS;
  else
    threads = 32;
}

int main() {
  choose();
  int count = 0;
  if (WANTED_COUNT >= 1) { count = WANTED_COUNT; } else { count = 32; }
  float *out;
  cudaMalloc(&out, count * sizeof(float));
  cudaMemset(out, 0, 8);
  clear<<<1, threads>>>(out);
}
