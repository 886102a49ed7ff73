// The host's launch gives the bytes; the kernel's launch of itself does not, and only small ranges use them.
__global__ void split(int *data, int count) {
  if (count <= 32) {
    extern __shared__ int stage[];
    for (int i = 0; i < count; i++) stage[i] = data[i];
    for (int i = 0; i < count; i++) data[i] = stage[count - 1 - i];
    return;
  }
  int cut = 1;
  while (cut < count - 1 && data[cut] < data[0]) cut++;
  split<<<1, 1>>>(data, cut); // expect: dynamic-shared-missing
}
void run(int *data) { split<<<1, 1, 32 * sizeof(int)>>>(data, 128); }
