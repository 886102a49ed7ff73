__global__ void destroy(int **rows, int count) {
  for (int r = 0; r < count; ++r) delete[] rows[r];
}

void run(int **rows, int count) { destroy<<<1, 1>>>(rows, count); }
