// Each segment starts inside its own warp, so the guard on `first` keeps a lane from reading the warp before.
__global__ void scan(const int *heads, int *values) {
    __shared__ int sums[128];
    const int t = threadIdx.x, first = heads[t];
    sums[t] = values[t];
    __syncwarp();
    for (int step = 1; step < 32; step *= 2) {
        int earlier = 0;
        if (t >= first + step) earlier = sums[t - step];
        __syncwarp();
        sums[t] += earlier;
        __syncwarp();
    }
    values[t] = sums[t];
}
void run(const int *heads, int *values) { scan<<<1, 128>>>(heads, values); }
