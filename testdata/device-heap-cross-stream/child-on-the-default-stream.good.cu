__global__ void bump(int *values) { values[threadIdx.x] += 1; }
__global__ void parent() {
  int *values = new int[32]();
  if (values) bump<<<1, 32>>>(values);
}
int main() {
  parent<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
