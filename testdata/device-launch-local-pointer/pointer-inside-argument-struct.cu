struct Job {
  const float *weights;
  float *out;
};

__global__ void child(Job job) { job.out[threadIdx.x] = job.weights[threadIdx.x]; }

__global__ void parent(float *out) {
  float weights[4] = {1, 2, 3, 4};
  Job job{weights, out};
  child<<<1, 4>>>(job);  // expect: device-launch-local-pointer
}

void run(float *out) { parent<<<1, 1>>>(out); }
