// The work is cut into 2^split launches of 2048 >> split rounds. Every round has a __syncwarp, which orders the
// read of `mode` before its write; only a guessed `split` of 12 or more leaves no round.
__global__ void advance(unsigned *mode, const int *code, unsigned rounds) {
    unsigned m = mode[blockIdx.x];
    for (int r = 0; r < rounds; r++) {
        m = m * 3 + code[r];
        __syncwarp();
    }
    if (threadIdx.x == 0) mode[blockIdx.x] = m;
}
void run_in_parts(unsigned *mode, const int *code, int split) {
    for (int part = 0; part < 1 << split; part++) advance<<<64, 32>>>(mode, code, 2048 >> split);
}
