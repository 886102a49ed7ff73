int width = 8;
__global__ void leaf(int *seen) { seen[threadIdx.x] = 1; }
__global__ void root(int *seen, int width) { leaf<<<1, width>>>(seen); }
void run(int *seen) { root<<<1, 1>>>(seen, width); }
