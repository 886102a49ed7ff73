struct Body {
  float mass;
  float position[3];
};

int main() {
  Body *bodies;
  cudaMalloc(&bodies, 8 * sizeof(*bodies));
  float *position = bodies[2].position;
  Body &last = bodies[7];
  cudaMemset(position, 0, sizeof bodies->position);
  cudaMemset(&last.mass, 0, sizeof(float));
  cudaMemset(&(*bodies).position[1], 0, sizeof(float));
  return cudaFree(bodies);
}
