// The host has its own copy of a table that is const and has an initializer.
#include <cstdio>

struct Corner {
  float x, y;
};
__device__ const Corner corners[2] = {{1, 2}, {3, 4}};
__constant__ const float weights[2] = {5, 6};

float at(const float *table, int index) { return table[index]; }

int main(int argc, char **) { printf("%g %g\n", corners[argc % 2].x, at(weights, argc % 2)); }
