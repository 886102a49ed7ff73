__device__ int blocks = 2;
__constant__ int threads = 32;
__managed__ float gain = 1;

__global__ void child(float *out, float value) { out[blockIdx.x * blockDim.x + threadIdx.x] = value; }
__global__ void parent(float *out) { child<<<blocks, threads>>>(out, gain); }

void run(float *out) { parent<<<1, 1>>>(out); }
