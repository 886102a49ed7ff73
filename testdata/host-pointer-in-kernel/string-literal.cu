__global__ void widen(const char *text, int *codes) { codes[threadIdx.x] = text[threadIdx.x]; }

void run(int *codes) {
  const char *text = "hello";
  widen<<<1, 5>>>(text, codes); // expect: host-pointer-in-kernel
}
