#include <cstdio>
#include <cstdlib>

#define KERNEL(name) __global__ void name(const int *index, const int *other, int n, float *out)
#define I (blockIdx.x * blockDim.x + threadIdx.x)

KERNEL(add) { if (I < n) out[index[I]] += 1; }
KERNEL(add_at_byte) { if (I < n) out[index[I] / 4] += 1; }
KERNEL(add_to_chosen) { if (I < n) out[index[other[I]]] += 1; }
KERNEL(add_where_matched) { if (I < n && other[I]) out[index[I]] += 1; }
KERNEL(add_to_rows) { for (int at = index[I]; I < n && at < index[I + 1]; at++) out[at] += 1; }
KERNEL(add_to_ranges) { for (int k = 0; I < n && k < other[I]; k++) out[index[I] + k] += 1; }
KERNEL(add_at_heads) { if (I < n && (I == 0 || index[I] != index[I - 1])) out[index[I]] += 1; }
KERNEL(visit) { if (I < n && out[index[I]] == 0) out[index[I]] = I; }
KERNEL(lower_to_level) { if (I < n && out[index[I]] > n) out[index[I]] = n; }
__global__ void number(int *index, int n) { if (I < n) index[I] = n - 1 - I; }

static int *load(FILE *file, int n) {
  int *numbers;
  cudaMallocManaged(&numbers, (n + 256) * sizeof(int));
  fread(numbers, sizeof(int), n + 1, file);
  return numbers;
}

#define RUN(kernel, index, other) kernel<<<(n + 255) / 256, 256>>>(index, other, n, out)

void out_of_sight(const int *index, int n, float *out) {
  RUN(add, index, index);
  RUN(add_at_byte, index, index);
}

void kept_apart(FILE *file, const int *worked_out, int n, float *out) {
  const int *index = load(file, n), *lengths = load(file, n);
  RUN(add_to_chosen, index, worked_out);
  RUN(add_where_matched, index, worked_out);
  RUN(add_to_rows, index, index);
  RUN(add_to_ranges, index, lengths);
  RUN(add_at_heads, index, index);
  RUN(visit, index, index);
  RUN(lower_to_level, index, index);
}

void replaced_on_the_host(FILE *file, int n, float *out) {
  int *index = load(file, n);
  for (int i = 0; i < n; i++) index[i] = 4 * i + rand() % 4;
  RUN(add, index, index);
}

void replaced_by_a_kernel(FILE *file, int n, float *out) {
  int *index = load(file, n);
  number<<<(n + 255) / 256, 256>>>(index, n);
  RUN(add, index, index);
}

void make_unique(int *index, int n);

void replaced_out_of_sight(FILE *file, int n, float *out) {
  int *index = load(file, n);
  make_unique(index, n);
  RUN(add, index, index);
}
