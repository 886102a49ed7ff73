#include <cstdio>

int main() {
  char *text;
  cudaMalloc(&text, 16);
  printf("%d%% of %-8s, not %%s\n", 100, text); // expect: device-pointer-on-host
}
