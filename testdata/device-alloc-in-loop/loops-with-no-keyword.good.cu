// Recursion and a jump back are loops too.
__device__ int *fresh() { return new int[4](); }
__device__ int descend(int depth, int *scratch) {
  if (depth == 0) return 0;
  int *own = scratch;
  own[0] = depth;
  return own[0] + descend(depth - 1, scratch);
}
__global__ void recurses(int depth, int *out) { *out = descend(depth, new int[4]); }
__global__ void jumps(int n, int *out) {
  int *block = fresh();
again:
  *out += block[0];
  if (--n > 0) goto again;
  if (*out == 0) goto done;
  block = new int[4]();
  *out += block[1];
done:;
}
void launch(int n, int *out) {
  recurses<<<1, 1>>>(n, out);
  jumps<<<1, 1>>>(n, out);
}
