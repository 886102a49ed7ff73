#define FOR_EACH(i, n) for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += gridDim.x * blockDim.x)
#define ALLOCATE(type, count) static_cast<type *>(malloc((count) * sizeof(type)))

__global__ void make_rows(double **rows, int n, int width) {
  FOR_EACH(i, n) { rows[i] = ALLOCATE(double, width); }  // expect: device-alloc-in-loop
}

void run(double **rows, int n, int width) { make_rows<<<32, 128>>>(rows, n, width); }
