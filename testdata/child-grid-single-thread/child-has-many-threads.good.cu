__global__ void child(int *row) { row[threadIdx.x] = 1; }
__global__ void parent(int *out) { child<<<1, 16>>>(out + 16 * threadIdx.x); }

void run(int *out) { parent<<<1, 8>>>(out); }
