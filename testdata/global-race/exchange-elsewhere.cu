// An exchange on one word does not protect a plain update of another.
__global__ void tally(int *stats) {
  stats[0] += 1; // expect: global-race
  atomicExch(&stats[1], threadIdx.x);
}
void run(int *stats) { tally<<<4, 64>>>(stats); }
