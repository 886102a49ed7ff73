// The count is one value for the whole block, rounded up to whole blocks: all threads run the same rounds.
__global__ void sweep(float *data, const int *count) {
    const int padded = (*count + 255) / 256 * 256;
    for (int i = threadIdx.x; i < padded; i += 256) {
        __syncthreads();
        if (i < *count) data[i] += 1;
    }
}
void start(float *data, const int *count) { sweep<<<1, 256>>>(data, count); }
