// Each grid is rounded up and each buffer is out of sight, but something shows that the end was thought of.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define KERNEL(name) __global__ void name(const float *x, float *y, int n, int m)
#define RUN(name, blocks) void run_##name(const float *x, float *y, int n, int m) { name<<<blocks, 256>>>(x, y, n, m); }

KERNEL(clamps) { const int i = min((int)INDEX, n - 1); y[i] = x[i]; }
RUN(clamps, (n + 255) / 256)

KERNEL(pads) { y[INDEX] = INDEX < n ? 1 : 0; }
RUN(pads, (n + 255) / 256)

KERNEL(pads_a_copy) { y[INDEX] = INDEX < n ? x[INDEX] : 0; }
RUN(pads_a_copy, (n + 255) / 256)

KERNEL(wraps) { y[INDEX % n] = 1; }
RUN(wraps, (n + 255) / 256)

KERNEL(guards_by_another_size) { if (INDEX < m * 256) y[INDEX] = x[INDEX]; }
RUN(guards_by_another_size, (n + 255) / 256)

KERNEL(pads_by_another_size) { y[INDEX] = INDEX < m * 256 ? x[INDEX] : 0; }
RUN(pads_by_another_size, (n + 255) / 256)

KERNEL(has_one_entry_more) { if (INDEX <= n) y[INDEX] = x[INDEX]; }
RUN(has_one_entry_more, (n + 1 + 255) / 256)

KERNEL(takes_pairs) { if (2 * INDEX < n) y[2 * INDEX] = x[2 * INDEX] + x[2 * INDEX + 1]; }
RUN(takes_pairs, (n / 2 + 255) / 256)

KERNEL(guards_whole_warps) { if (INDEX / 32 * 32 < n) y[INDEX] = x[INDEX]; }
RUN(guards_whole_warps, (n + 255) / 256)

KERNEL(takes_whole_blocks) { y[INDEX] = x[INDEX]; }
RUN(takes_whole_blocks, max(n / 256, 1))

KERNEL(is_checked) { y[INDEX] = x[INDEX]; }
void run_checked(const float *x, float *y, int n) {
  if (n % 256 == 0) is_checked<<<(n + 255) / 256, 256>>>(x, y, n, n);
}

__global__ void seeds_each_thread(unsigned *states) { states[INDEX] = INDEX; }
void seed(unsigned *states, int n) { seeds_each_thread<<<(n + 255) / 256, 256>>>(states); }
