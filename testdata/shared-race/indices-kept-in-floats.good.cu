// The places are a permutation that happens to be stored as reals.
__global__ void permute(const float *places, float *values) {
    __shared__ float moved[64];
    moved[threadIdx.x] = 0;
    __syncthreads();
    const float place = places[threadIdx.x];
    moved[(int)place] += values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = moved[threadIdx.x];
}

void permute_all(const float *places, float *values) { permute<<<1, 64>>>(places, values); }
