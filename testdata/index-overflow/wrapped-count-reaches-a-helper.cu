__device__ bool is_inside(int position, int end) { return position < end; }

__global__ void clear(char *cells, int count) {
  const int last = count - 1;
  if (is_inside(threadIdx.x, last)) cells[threadIdx.x] = 0;
}

void run(char *cells) {
  int side = 50000;
  clear<<<1, 64>>>(cells, side * side);  // expect: index-overflow
}
