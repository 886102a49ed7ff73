constexpr float kCeiling = 6.0f;

template <class T> __device__ const T &smaller(const T &a, const T &b) { return b < a ? b : a; }

__global__ void relu6(float *x) { x[threadIdx.x] = smaller(x[threadIdx.x], kCeiling); }  // expect: host-variable-in-device-code

void run(float *x) { relu6<<<1, 64>>>(x); }
