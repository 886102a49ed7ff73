__global__ void create(float **handle) { *handle = new float[32]; }
__global__ void fill(float **handle) { (*handle)[threadIdx.x] = 1; }

int main() {
  float **handles;
  cudaStream_t streams[3];
  cudaMalloc(&handles, 3 * sizeof(float *));
  for (auto &stream : streams) cudaStreamCreate(&stream);
  for (int s = 0; s < 3; ++s) create<<<1, 1, 0, streams[s]>>>(handles + s);
  for (int s = 0; s < 3; ++s) fill<<<1, 32, 0, streams[s]>>>(handles + s);
  return cudaDeviceSynchronize();
}
