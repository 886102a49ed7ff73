__global__ void jagged(int **rows, int count) {
  for (int r = 0; r < count; ++r) rows[r] = new int[r + 1];  // expect: device-alloc-in-loop
}

__global__ void names(char **table) {
  const int lengths[] = {8, 16, 32};
  for (int length : lengths) *table++ = (char *)malloc(length);  // expect: device-alloc-in-loop #2
}

void run(int **rows, char **table) {
  jagged<<<1, 1>>>(rows, 10);
  names<<<1, 1>>>(table);
}
