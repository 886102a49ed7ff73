__device__ constexpr int kThreads = 64;

__global__ void clear(int *x) { x[threadIdx.x] = kThreads; }

void run(int *x) { clear<<<1, kThreads>>>(x); }
