// The kernel, with its __launch_bounds__, is defined in across-files-kernel.good.cu.
__global__ void clear_with_few_threads(int *x);

void run(int *x) { clear_with_few_threads<<<1, 128>>>(x); }  // expect: launch-config
