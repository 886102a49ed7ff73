struct Particle {
    float x, y, z, mass, speed[3], charge;
};

__global__ void weigh(const Particle *particles, float *weights, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) weights[i] = 9.8f * particles[i].mass;  // expect: slow-global-access
}

void weigh_all(const Particle *particles, float *weights) { weigh<<<4096, 256>>>(particles, weights, 1 << 20); }
