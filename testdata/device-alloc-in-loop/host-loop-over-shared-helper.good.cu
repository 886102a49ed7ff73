__host__ __device__ float *make_row(int width) { return new float[width]; }

__global__ void one_row(float **rows) { rows[threadIdx.x] = make_row(4); }

void fill_on_host(float **rows, int count) {
  for (int r = 0; r < count; ++r) rows[r] = make_row(4);
}

void fill_on_device(float **rows) { one_row<<<1, 8>>>(rows); }
