// Launched from across-files-launch.cu.
__global__ void stage_big_tile(float *out) {
  extern __shared__ float tile[];
  tile[threadIdx.x] = 1;
  out[threadIdx.x] = tile[threadIdx.x];
}
