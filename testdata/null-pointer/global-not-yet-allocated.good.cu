__global__ void k(int *out) {
  out[threadIdx.x] = 1;
}
static int *buffer;
void prepare() { cudaMalloc(&buffer, 256); }
int main() {
  prepare();
  k<<<1, 64>>>(buffer);
}
