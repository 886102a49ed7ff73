__global__ void number(int *data) { data[threadIdx.x] += threadIdx.x; }

__global__ void parent(int *data, int *out) {
  data[threadIdx.x] = 1;  // expect: global-race
  if (threadIdx.x == 0) number<<<1, 64>>>(data);
}

void run(int *data, int *out) { parent<<<1, 64>>>(data, out); }
