// Reads no thread index, so it is meant for one thread.
__global__ void advance(int *step, float *rate) {
  *step += 1;
  *rate *= 0.99f;
}
