namespace sim {
__device__ float time_step;
}

void configure(float dt) { sim::time_step = dt; }  // expect: symbol-misuse
