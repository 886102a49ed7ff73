__global__ void visit(int *visits) { atomicAdd(visits + threadIdx.x, 1); }  // expect: child-grid-single-thread

__global__ void parent(const int *active, int *visits) {
  if (active[threadIdx.x]) visit<<<1, 1>>>(visits);  // expect: child-grid-single-thread
}
