int verbosity = 1;

inline __host__ __device__ bool is_verbose() { return verbosity > 0; }

__global__ void clear(int *x) { x[threadIdx.x] = 0; }

void run(int *x) { clear<<<1, 32>>>(x); }
