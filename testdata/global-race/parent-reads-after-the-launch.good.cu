__global__ void number(int *data) { data[threadIdx.x] += threadIdx.x; }
__global__ void collect(const int *data, int *out) { *out = data[63]; }

__global__ void parent(int *data, int *out) {
  number<<<1, 64>>>(data);
  collect<<<1, 1, 0, cudaStreamTailLaunch>>>(data, out);
}

void run(int *data, int *out) { parent<<<1, 1>>>(data, out); }
