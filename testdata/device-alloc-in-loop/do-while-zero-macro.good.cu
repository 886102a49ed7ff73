#define ALLOCATE_OR_RETURN(pointer, count) \
  do {                                     \
    pointer = new int[count];              \
    if (!pointer) return;                  \
  } while (false)

__global__ void once(int *out) {
  int *pair;
  ALLOCATE_OR_RETURN(pair, 2);
  pair[0] = threadIdx.x;
  out[threadIdx.x] = pair[0];
  delete[] pair;
}

void run(int *out) { once<<<1, 32>>>(out); }
