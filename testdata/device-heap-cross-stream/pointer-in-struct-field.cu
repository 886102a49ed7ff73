struct Mesh {
  int count;
  float *heights;
};

__global__ void build(Mesh *mesh) {
  mesh->count = 32;
  mesh->heights = new float[32];  // expect: device-heap-cross-stream
}
__global__ void flatten(Mesh *mesh) { mesh->heights[threadIdx.x] = 0; }  // expect: device-heap-cross-stream

int main() {
  Mesh *mesh;
  cudaStream_t setup, work;
  cudaMalloc(&mesh, sizeof(Mesh));
  cudaStreamCreate(&setup);
  cudaStreamCreate(&work);
  build<<<1, 1, 0, setup>>>(mesh);
  flatten<<<1, 32, 0, work>>>(mesh);  // expect: device-heap-cross-stream
  return cudaDeviceSynchronize();
}
