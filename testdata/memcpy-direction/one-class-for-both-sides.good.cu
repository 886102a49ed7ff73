#include <cstdio>
#include <cstdlib>

struct Graph {
  int *edges, count;
  void allocate_on_host();
  void allocate_on_device();
  void upload(Graph &copy);
  void read(FILE *file);
};

void Graph::allocate_on_host() { edges = (int *)calloc(count, sizeof(int)); }

void Graph::allocate_on_device() { cudaMalloc(&edges, count * sizeof(int)); }

void Graph::upload(Graph &copy) { cudaMemcpy(copy.edges, edges, count * sizeof(int), cudaMemcpyHostToDevice); }

void load(FILE *file) {
  Graph graph;
  if (fscanf(file, "%d", &graph.count) == 1) graph.allocate_on_host();
}
