#include <cstdio>

static void report(void *loss) { printf("%f\n", *static_cast<float *>(loss)); }

void log_loss(const float *device, cudaStream_t stream) {
  float *pinned;
  cudaMallocHost(&pinned, sizeof(float));
  cudaMemcpyAsync(pinned, device, sizeof(float), cudaMemcpyDeviceToHost, stream);
  cudaLaunchHostFunc(stream, report, pinned);
}
