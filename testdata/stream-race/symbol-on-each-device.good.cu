__constant__ float weights[4];

int main() {
  const float values[4] = {1, 2, 3, 4};
  for (int device = 0; device < 2; device++) {
    cudaSetDevice(device);
    cudaMemcpyToSymbol(weights, values, sizeof values);
  }
}
