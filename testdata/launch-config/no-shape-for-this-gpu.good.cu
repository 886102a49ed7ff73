__global__ void clear(float *data) { data[threadIdx.x] = 0; }

static int threads_for(int version) { return version >= 70 ? 256 : -1; }

void run(float *data, int version) { clear<<<1, threads_for(version)>>>(data); }
