#include <cstdio>

int main() {
  char *text;
  cudaMalloc(&text, 16);
  printf("%d%% of %p, not %%s\n", 100, text);
}
