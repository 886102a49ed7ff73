constexpr int kOne = 1;

template <class T> __global__ void mark(T *flags) { atomicExch(flags + threadIdx.x, T(1)); }  // expect: child-grid-single-thread
template <class T> __device__ void later(T *flags) { mark<<<kOne, kOne>>>(flags); }  // expect: child-grid-single-thread
__global__ void parent(unsigned *flags) { later(flags); }

void run(unsigned *flags) { parent<<<1, 32>>>(flags); }
