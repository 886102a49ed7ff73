#ifdef DEBUG_LAUNCHES
#define AFTER_LAUNCH() report(cudaGetLastError())
#else
#define AFTER_LAUNCH()
#endif

template <class T> __global__ void clear(T *x) { x[threadIdx.x] = T(); }

void run(float *x) {
  clear<<<1, 32>>>(x);  // expect: unchecked-launch
  AFTER_LAUNCH();
}
