#include "tile_helpers.cuh"

__global__ void reverse(short *data) { data[threadIdx.x] = tiles::mirror(data[threadIdx.x]); }

void reverse_n(short *data, int n) { reverse<<<1, n, n * sizeof *data>>>(data); }
