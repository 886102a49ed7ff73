// Both threads store the label of one component, read back from an array that was written at indices from data.
__global__ void label(const int *parent, const int *members, int *out) {
    __shared__ int labels[64], root;
    labels[threadIdx.x] = threadIdx.x;
    __syncthreads();
    atomicMin(&labels[parent[threadIdx.x]], threadIdx.x);
    __syncthreads();
    if (threadIdx.x == 0) root = labels[members[0]];
    if (threadIdx.x == 32) root = labels[members[1]];
    __syncthreads();
    out[threadIdx.x] = root;
}
void run(const int *parent, const int *members, int *out) { label<<<1, 64>>>(parent, members, out); }
