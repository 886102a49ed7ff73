// The callee comes from a table on the device, or from the host.
using Supply = int *(*)(int *);
__device__ int *fresh(int *) { return new int[4]; }
__device__ int *raw(int *) { return (int *)malloc(16); }
__device__ int *reuse(int *old) { return old; }
struct Policy { int id; Supply supply; };
__constant__ Policy policies[] = {{0, reuse}, {1, fresh}};
__device__ Supply chosen = raw, other = reuse;

__global__ void from_table(int which, int *out) {
  int own[4];
  for (int i = 0; i < 100; ++i) *out += policies[which].supply(own)[0] = i;
}
__global__ void from_variable(int *out) {
  int own[4];
  for (int i = 0; i < 100; ++i) *out += chosen(own)[0] = i;
}
int main() {
  int *out;
  cudaMalloc(&out, 4);
  from_table<<<1, 1>>>(0, out);
  Supply supply;
  cudaMemcpyFromSymbol(&supply, other, sizeof supply);
  cudaMemcpyToSymbol(chosen, &supply, sizeof supply);
  from_variable<<<1, 1>>>(out);
}
