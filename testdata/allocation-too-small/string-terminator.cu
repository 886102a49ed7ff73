#include <cstring>

char *managed_copy(const char *name) {
  char *copy;
  cudaMallocManaged(&copy, strlen(name));  // expect: allocation-too-small
  strcpy(copy, name);  // expect: allocation-too-small
  return copy;
}
