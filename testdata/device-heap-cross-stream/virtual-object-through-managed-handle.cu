struct Shape {
  float side = 2;
  __device__ virtual float area() const { return side * side; }  // expect: device-heap-cross-stream
};

__global__ void create(Shape **handle) { *handle = new Shape; }  // expect: device-heap-cross-stream
__global__ void measure(const Shape *shape, float *out) { *out = shape->area(); }  // expect: device-heap-cross-stream

int main() {
  Shape **handle;
  float *out;
  cudaStream_t side;
  cudaMallocManaged(&handle, sizeof *handle);
  cudaMalloc(&out, sizeof *out);
  cudaStreamCreate(&side);
  create<<<1, 1>>>(handle);
  cudaDeviceSynchronize();
  measure<<<1, 1, 0, side>>>(*handle, out);  // expect: device-heap-cross-stream
  return cudaDeviceSynchronize();
}
