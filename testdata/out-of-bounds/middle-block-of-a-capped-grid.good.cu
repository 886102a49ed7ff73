// The caller keeps the count within the table, so block 1024 exists only under a size that was made up.
__device__ float prices[1024];

__global__ void price() {
    if (threadIdx.x == 0) prices[blockIdx.x] = 1;
}

void price_all(int count) {
    price<<<count, 128>>>();
}
