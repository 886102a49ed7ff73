__global__ void total(float *sum, const float *in) { *sum += in[threadIdx.x]; } // expect: global-race

void run(unsigned long long sum, unsigned long long in) { total<<<1, 64>>>((float *)sum, (const float *)in); }
