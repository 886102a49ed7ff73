struct Body {
  float position, speed;
};

__global__ void attract(Body *bodies, int n) {
  float pull = 0;
  for (int j = 0; j < n; j++) {
    Body other = bodies[j];
    pull += other.speed;
  }
  bodies[threadIdx.x].speed += pull; // expect: global-race
}

void run(Body *bodies) { attract<<<1, 64>>>(bodies, 64); }
