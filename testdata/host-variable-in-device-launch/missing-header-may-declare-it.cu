// generated_tuning.h is missing on purpose, so the file is partial, and has no finding.
#include "generated_tuning.h"

__global__ void child(int *out) { out[threadIdx.x] = 1; }
__global__ void parent(int *out) { child<<<1, kTunedThreads>>>(out); }

void run(int *out) { parent<<<1, 1>>>(out); }
