// The callers own the buffers, but each grid is rounded up from a size that the kernel doesn't keep to.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void no_guard(const float *x, float *y, int n) {
  y[INDEX] = x[INDEX]; // expect: out-of-bounds #1
}
void copy(const float *x, float *y, int n) { no_guard<<<(n + 255) / 256, 256>>>(x, y, n); }

__global__ void one_too_many(float *y, long n) {
  if (INDEX > n) return;
  y[INDEX] = 0; // expect: out-of-bounds #2
}
void clear(float *y, long rows, long columns) { one_too_many<<<(rows * columns + 63) / 64, 64>>>(y, rows * columns); }

__global__ void strides(float *y, int n) {
  for (int i = INDEX; i <= n; i += gridDim.x * blockDim.x) y[i] = 1; // expect: out-of-bounds #3
}
void fill(float *y, int n) { strides<<<min((n + 127) / 128, 1024), 128>>>(y, n); }

__global__ void guards_one_axis(float *y, int columns, int rows) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (INDEX < columns) y[row * columns + INDEX] = 0; // expect: out-of-bounds #4
}
void wipe(float *y, int columns, int rows) {
  guards_one_axis<<<dim3((columns + 15) / 16, (rows + 15) / 16), dim3(16, 16)>>>(y, columns, rows);
}

__global__ void warp_for_each_row(float *y, int rows, int columns) {
  const int row = blockIdx.x * 4 + threadIdx.x / 32;
  if (row > rows) return;
  for (int c = threadIdx.x % 32; c < columns; c += 32) y[row * columns + c] = 0; // expect: out-of-bounds #5
}
void wipe_rows(float *y, int rows, int columns) { warp_for_each_row<<<(rows + 3) / 4, 128>>>(y, rows, columns); }

struct Tensor {
  float *data;
  long length;
};
__global__ void of_equal_lengths(const float *x, float *y, long n) {
  if (INDEX <= n) y[INDEX] = x[INDEX]; // expect: out-of-bounds #6
}
void assign(const Tensor *from, Tensor *to) {
  if (from->length != to->length) return;
  of_equal_lengths<<<(to->length + 255) / 256, 256>>>(from->data, to->data, to->length);
}
