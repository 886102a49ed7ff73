// Row and column k never improve in step k, so what other threads read doesn't change.
__global__ void relax(int *distance, int n, int k) {
  const int i = blockIdx.x, j = threadIdx.x;
  const int through = distance[i * n + k] + distance[k * n + j];
  if (through < distance[i * n + j]) distance[i * n + j] = through;
}
void run(int *distance) {
  for (int k = 0; k < 64; ++k) relax<<<64, 64>>>(distance, 64, k);
}
