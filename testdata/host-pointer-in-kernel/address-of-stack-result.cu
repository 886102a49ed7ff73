__global__ void add(int a, int b, int *sum) { *sum = a + b; }  // expect: host-pointer-in-kernel

int main() {
  int sum = 0;
  add<<<1, 1>>>(2, 7, &sum);  // expect: host-pointer-in-kernel
  cudaDeviceSynchronize();
  return sum;
}
