// The grid is rounded up in z too, but only x and y are tested.
__global__ void clear(float *voxels, int depth, int height, int width) {
  const int x = blockIdx.x * 8 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y, z = blockIdx.z * 4 + threadIdx.z;
  if (x < width && y < height) voxels[(z * height + y) * width + x] = 0; // expect: out-of-bounds
}

float *empty_volume(int depth, int height, int width) {
  float *voxels;
  cudaMalloc(&voxels, sizeof(float) * depth * height * width);
  clear<<<dim3((width + 7) / 8, (height + 7) / 8, (depth + 3) / 4), dim3(8, 8, 4)>>>(voxels, depth, height, width);
  return voxels;
}
