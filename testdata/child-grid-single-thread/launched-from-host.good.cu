__global__ void init(int *out) { out[threadIdx.x] = 0; }

void run(int *out) { init<<<1, 1>>>(out); }
