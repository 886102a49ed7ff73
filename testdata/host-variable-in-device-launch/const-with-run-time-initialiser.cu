int query_warps();
const int kWarps = query_warps();

__global__ void child(int *out) { out[threadIdx.x] = 1; }
__global__ void parent(int *out) { child<<<1, kWarps * 32>>>(out); }  // expect: host-variable-in-device-launch

void run(int *out) { parent<<<1, 1>>>(out); }
