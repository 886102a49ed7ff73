// Each of the three axes has its guard.
__global__ void clear(float *voxels, int depth, int height, int width) {
  const int x = blockIdx.x * 8 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y, z = blockIdx.z * 4 + threadIdx.z;
  if (x < width && y < height && z < depth) voxels[(z * height + y) * width + x] = 0;
}

float *empty_volume(int depth, int height, int width) {
  float *voxels;
  cudaMalloc(&voxels, sizeof(float) * depth * height * width);
  clear<<<dim3((width + 7) / 8, (height + 7) / 8, (depth + 3) / 4), dim3(8, 8, 4)>>>(voxels, depth, height, width);
  return voxels;
}
