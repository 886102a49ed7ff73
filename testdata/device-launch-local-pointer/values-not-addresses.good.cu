struct Weights {
  float values[4];
};

__global__ void child(Weights weights, int first, float *out) { out[threadIdx.x] = weights.values[threadIdx.x] + first; }

__global__ void parent(float *out) {
  __shared__ int first;
  first = 5;
  const Weights weights = {{1, 2, 3, 4}};
  child<<<1, 4>>>(weights, first, out);
}

void run(float *out) { parent<<<1, 1>>>(out); }
