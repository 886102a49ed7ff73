// No start of the buffer suits both thread 0 and thread 1.
__global__ void clear(float *x) { *reinterpret_cast<float2 *>(x + 3 * threadIdx.x) = float2{0, 0}; }  // expect: misaligned-access

void run(float *x) { clear<<<1, 32>>>(x); }
