// There are more bins than threads, but nothing keeps two angles out of the same bin.
__global__ void directions(const float2 *slopes, float *totals) {
    __shared__ float bins[64];
    for (int i = threadIdx.x; i < 64; i += 32) bins[i] = 0;
    __syncthreads();
    const float2 slope = slopes[threadIdx.x];
    int bin = 10.0f * atan2f(slope.y, slope.x) + 32.0f;
    if (bin > 63) bin = 0;
    bins[bin] += 1;  // expect: shared-race
    __syncthreads();
    for (int i = threadIdx.x; i < 64; i += 32) totals[i] = bins[i];
}

void count_directions(const float2 *slopes, float *totals) { directions<<<1, 32>>>(slopes, totals); }
