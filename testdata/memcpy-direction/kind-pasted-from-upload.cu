#define COPY(to, from, kind) cudaMemcpy(to, from, sizeof(float) * 16, cudaMemcpy##kind)

int main() {
  float host[16] = {}, *front, *back;
  cudaMalloc(&front, sizeof host);
  cudaMalloc(&back, sizeof host);
  COPY(front, host, HostToDevice);
  COPY(host, front, DeviceToDevice);  // expect: memcpy-direction
  return host[0] != 0;
}
