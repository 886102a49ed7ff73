int threads = 64;

__global__ void child(int *out) { out[threadIdx.x] = 1; }
__global__ void parent(int *out, int threads) { child<<<1, threads>>>(out); }

void run(int *out) { parent<<<1, 1>>>(out, threads); }
