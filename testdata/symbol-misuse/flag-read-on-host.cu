__device__ bool converged;

__global__ void iterate() { converged = true; }

void solve() {
  do {
    iterate<<<1, 1>>>();
    cudaDeviceSynchronize();
  } while (!converged);  // expect: symbol-misuse
}
