#include <cstdio>

float total_energy(FILE *file) {
  int count, first;
  if (fscanf(file, "%d %d", &count, &first) != 2) return 0;
  float *energies, sum = 0;
  cudaMallocManaged(&energies, count * sizeof(float));
  for (int i = 0; i < count; i++) {
    if (i >= first && fscanf(file, "%f", &energies[i]) != 1) return 0;
    int atoms;
    for (int k = 0; k < 9; k++) fscanf(file, "%d", &atoms);
  }
  for (int i = first; i < count; i++) sum += energies[i] * energies[i];
  cudaFree(energies);
  return sum;
}
