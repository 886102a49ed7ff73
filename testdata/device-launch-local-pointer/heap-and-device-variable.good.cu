__device__ int defaults[8];

__global__ void child(int *copy, const int *from) { copy[threadIdx.x] = from[threadIdx.x]; }
__global__ void destroy(int *copy) { delete[] copy; }

__global__ void parent() {
  int *copy = new int[8];
  if (!copy) return;
  child<<<1, 8>>>(copy, defaults);
  destroy<<<1, 1>>>(copy);
}

void run() { parent<<<1, 1>>>(); }
