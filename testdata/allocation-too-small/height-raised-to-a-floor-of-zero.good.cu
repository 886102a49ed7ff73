int read_shape(int *width, int *height);

__global__ void copy_corner(const char *picture, int width, int pitch, float *padded) {
  const int row = threadIdx.x / 8, column = threadIdx.x % 8;
  padded[row * pitch + column] = picture[row * width + column];
}

static int power_of_two(int size) {
  int power = 1;
  while (power < size) power <<= 1;
  return power;
}

int main() {
  int width = 0, height = 0, least_height = 0;
  if (read_shape(&width, &height)) return 1;
  if (least_height > height) height = least_height;
  const int pitch = power_of_two(width), rows = power_of_two(height);
  char *picture;
  float *padded;
  cudaMalloc(&picture, (size_t)width * height);
  cudaMalloc(&padded, (size_t)rows * pitch * sizeof(float));
  copy_corner<<<1, 64>>>(picture, width, pitch, padded);
  return cudaDeviceSynchronize();
}
