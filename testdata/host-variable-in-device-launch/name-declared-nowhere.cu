__global__ void child(int *out) { out[blockIdx.x] = 1; }
__global__ void parent(int *out) { child<<<numBlocks, 1>>>(out); }  // expect: host-variable-in-device-launch

void run(int *out) { parent<<<1, 1>>>(out); }
