// The operator that `new` calls decides whether the heap is used.
#include <new>
struct Pool { char *next; };
enum Where { kAnywhere };
__device__ char reserve[1 << 16];
__device__ void *operator new[](size_t bytes, Pool &pool) {
  return malloc(bytes);  // expect: device-alloc-in-loop
}
__device__ void *operator new(size_t bytes, Where) { return ::operator new(bytes); }  // expect: device-alloc-in-loop #2
struct Base {
  __device__ static void *operator new(size_t bytes, Pool *pool) { return malloc(bytes); }  // expect: device-alloc-in-loop #3
};
struct Leaf : Base { int value; };

__global__ void run(int n, int *out) {
  Pool pool{reserve};
  for (int i = 0; i < 8; ++i) out[0] += (new (pool) int[4])[0] = i;
  for (int i = 0; i < n; ++i) out[1] += *new (kAnywhere) int(i);
  for (int i = 0; i < n; ++i) out[2] += (new (&pool) Leaf)->value = i;
  for (int i = 0; i < n; ++i) out[3] += *new int(i);  // expect: device-alloc-in-loop #4
}
void launch(int n, int *out) { run<<<1, 1>>>(n, out); }
