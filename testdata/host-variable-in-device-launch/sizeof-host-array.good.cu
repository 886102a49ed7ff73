float host_table[64];

__global__ void child(float *out) { out[threadIdx.x] = 0; }
__global__ void parent(float *out) { child<<<1, sizeof host_table / sizeof(host_table[0])>>>(out); }

void run(float *out) { parent<<<1, 1>>>(out); }
