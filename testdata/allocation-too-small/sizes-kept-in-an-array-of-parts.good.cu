#include <cstdlib>

struct Part {
  int rows, words, turn;
  int *cells;
};

int main(int, char **argv) {
  const int rows = atoi(argv[1]), words = atoi(argv[2]) / 64;
  int *all = (int *)malloc(2 * sizeof(int) * rows * words);
  Part parts[2];
  for (Part &part : parts) {
    part.rows = rows;
    part.words = words;
    cudaMalloc(&part.cells, sizeof(int) * rows * words);
  }
  for (int word = 0; word < 2 * words; word++) parts[word / words].turn = word;
  const Part *last = &parts[1];
  cudaMemcpy(all + rows * words, last->cells, sizeof(int) * last->rows * last->words, cudaMemcpyDeviceToHost);
  return 0;
}
