struct Shape {
  __device__ virtual float area() = 0;
};
struct Square : Shape {
  __device__ float area() override { return 1; }
};

__global__ void create(Shape **world) { *world = new Square; }
__global__ void measure(Shape **world, float *area) { *area = (*world)->area(); }

int main() {
  Shape **world;
  float *area;
  cudaMalloc(&world, sizeof(Shape *));
  cudaMalloc(&area, sizeof(float));
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  create<<<1, 1, 0, first>>>(world);
  measure<<<1, 1, 0, second>>>(world, area); // expect: device-heap-cross-stream
}
