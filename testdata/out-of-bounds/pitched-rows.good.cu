__global__ void clear(char *image, size_t pitch, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) reinterpret_cast<float *>(image + y * pitch)[x] = 0;
}

int main() {
  char *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, 100 * sizeof(float), 75);
  clear<<<dim3(7, 5), dim3(16, 16)>>>(image, pitch, 100, 75);
  return cudaDeviceSynchronize();
}
