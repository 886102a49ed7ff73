__global__ void reverse_text(char *text) {
  extern __shared__ char letters[];
  letters[threadIdx.x] = text[threadIdx.x];
  __syncthreads();
  text[threadIdx.x] = letters[blockDim.x - 1 - threadIdx.x];
}

void run(char *text, int length) { reverse_text<<<1, length, length>>>(text); }
