__global__ void k(int *out) {
  out[threadIdx.x] = 1; // expect: null-pointer
}
static int *buffer;
void prepare() { cudaMalloc(&buffer, 256); }
int main() {
  k<<<1, 64>>>(buffer);
}
