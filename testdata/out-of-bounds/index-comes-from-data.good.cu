__constant__ float palette[16];

__global__ void colour(const unsigned char *labels, const int *lengths, float *out) {
  float recent[4] = {};
  for (int k = 0; k < lengths[threadIdx.x]; ++k) recent[k] = palette[labels[k]];
  out[threadIdx.x] = recent[0];
}

void run(const unsigned char *labels, const int *lengths, float *out) { colour<<<1, 64>>>(labels, lengths, out); }
