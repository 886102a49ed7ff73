#include <new>

struct Particle {
  float mass;
  __device__ explicit Particle(float m) : mass(m) {}
};

__global__ void construct(Particle *pool, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) new (pool + i) Particle(1.0f);
}

void run(Particle *pool, int n) { construct<<<1, 128>>>(pool, n); }
