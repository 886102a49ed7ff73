__global__ void child(int *out, int slot) { out[slot] = 1; }
__global__ void parent(int *out) { child<<<1, 1>>>(out, threadIdx.x); }

void run(int *out) { parent<<<1, 8>>>(out); }
