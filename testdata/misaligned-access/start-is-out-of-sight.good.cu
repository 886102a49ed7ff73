// The caller may pass an odd element.
__global__ void clear(float *x) { *reinterpret_cast<float2 *>(x + 2 * threadIdx.x + 1) = float2{0, 0}; }

void run(float *x) { clear<<<1, 32>>>(x); }
