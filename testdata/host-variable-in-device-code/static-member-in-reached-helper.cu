struct Physics {
  static double gravity;
  __host__ __device__ static double weight(double mass) { return mass * gravity; }  // expect: host-variable-in-device-code
};
double Physics::gravity = 9.81;

__global__ void weigh(double *masses) { masses[threadIdx.x] = Physics::weight(masses[threadIdx.x]); }  // expect: host-variable-in-device-code

void run(double *masses) { weigh<<<1, 32>>>(masses); }
