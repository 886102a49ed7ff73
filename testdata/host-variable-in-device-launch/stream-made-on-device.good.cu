cudaStream_t stream;

__global__ void child(int *out) { out[threadIdx.x] = 1; }
__global__ void parent(int *out) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  child<<<1, 32, 0, stream>>>(out);
  cudaStreamDestroy(stream);
  child<<<1, 32, 0, cudaStreamTailLaunch>>>(out);
}

void run(int *out) { parent<<<1, 1, 0, stream>>>(out); }
