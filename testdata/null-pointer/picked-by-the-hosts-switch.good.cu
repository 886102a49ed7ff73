__global__ void k(int *out) {
  out[threadIdx.x] = 1;
}
enum Side { LEFT, RIGHT };
void run(int *left, int *right, Side side, int mode) {
  int *out = nullptr, *other = nullptr;
  switch (side) {
  case LEFT: out = left; break;
  case RIGHT: out = right; break;
  }
  k<<<1, 64>>>(out);
  if (mode == 0) other = left;
  else if (mode == 1) other = right;
  k<<<1, 64>>>(other);
}
