__global__ void widen(const char *text, int *codes) { codes[threadIdx.x] = text[threadIdx.x]; }

void run(int *codes) {
  const char *text = "hello";
  char *copy;
  cudaMalloc(&copy, 6);
  cudaMemcpy(copy, text, 6, cudaMemcpyHostToDevice);
  text = copy;
  widen<<<1, 5>>>(text, codes);
}
