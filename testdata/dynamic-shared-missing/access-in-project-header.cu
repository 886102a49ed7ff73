#include "tile_helpers.cuh"

__global__ void reverse(short *data) { data[threadIdx.x] = tiles::mirror(data[threadIdx.x]); }

void reverse_64(short *data) { reverse<<<1, 64>>>(data); }  // expect: dynamic-shared-missing
