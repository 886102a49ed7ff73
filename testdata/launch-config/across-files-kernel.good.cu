// Launched from across-files-launch.cu.
__global__ void __launch_bounds__(64) clear_with_few_threads(int *x) { x[threadIdx.x] = 0; }
