struct Node {
  Node *next;
  int value;
};
__global__ void k(int *out) {
  Node last{nullptr, 1}, first{&last, 2};
  int sum = 0;
  for (Node *node = &first; node; node = node->next) sum += node->value;
  out[threadIdx.x] = sum;
}
void run() {
  int *out;
  cudaMalloc(&out, 4096 * sizeof(int));
  k<<<1, 64>>>(out);
}
