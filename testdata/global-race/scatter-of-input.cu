#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <random>
#include <vector>

__global__ void push(const int *starts, const int *targets, const int *labels, int n, int *lowest) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  for (int edge = starts[i]; edge < starts[i + 1]; edge++) {
    const int target = targets[edge];
    if (i < target) lowest[target] = min(lowest[target], labels[i]); // expect: global-race
  }
}

__global__ void gradients(const int *tokens, const float *in, int width, float *table) {
  for (int c = threadIdx.x; c < width; c += blockDim.x)
    table[tokens[blockIdx.x] * width + c] += in[blockIdx.x * width + c]; // expect: global-race #2
}

__global__ void count(const int *keys, int n, int *counts) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) counts[keys[i]] = counts[keys[i]] + 1; // expect: global-race #3
}

__global__ void bin(const float *x, int n, int *bins) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) bins[(int)(x[i] * 16)]++; // expect: global-race #4
}

__global__ void push_by_block(const int *starts, const int *targets, const int *labels, int *lowest) {
  const int i = blockIdx.x;
  for (int edge = starts[i + 1] - 1 - threadIdx.x; edge >= starts[i]; edge -= blockDim.x) {
    const int target = targets[edge];
    if (i < target) lowest[target] = min(lowest[target], labels[i]); // expect: global-race #5
  }
}

template <class T> T *upload(const std::vector<T> &host) {
  T *device;
  cudaMalloc(&device, host.size() * sizeof(T));
  cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice);
  return device;
}

void from_file(FILE *file, int n, int threads, int edges, const int *labels, int *lowest) {
  std::vector<int> starts(n + 1), targets(edges);
  fread(starts.data(), sizeof(int), n + 1, file);
  for (int e = 0; e < edges; e++) fscanf(file, "%d", &targets[e]);
  push<<<(n + 255) / 256, 256>>>(upload(starts), upload(targets), labels, n, lowest);
  if (threads >= 256) push_by_block<<<n, threads>>>(upload(starts), upload(targets), labels, lowest);
}

void from_stream(std::ifstream &file, int n, int width, const float *in, float *table) {
  std::vector<int> tokens(n);
  file.read((char *)tokens.data(), n * sizeof(int));
  gradients<<<n, 128>>>(upload(tokens), in, width, table);
}

void from_rand(int n, int *counts) {
  int *keys;
  cudaMallocManaged(&keys, n * sizeof(int));
  for (int i = 0; i < n; i++) keys[i] = rand() % n;
  count<<<(n + 255) / 256, 256>>>(keys, n, counts);
}

void from_distribution(int n, int *bins) {
  std::mt19937 engine(1);
  std::uniform_real_distribution<float> uniform(0, 1);
  std::vector<float> x(n);
  for (float &value : x) value = uniform(engine);
  bin<<<(n + 255) / 256, 256>>>(upload(x), n, bins);
}
