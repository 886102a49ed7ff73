struct Node {
  int digit;
  Node *next;
};

__device__ Node *push(Node *head, int digit) {
  Node *node = (Node *)malloc(sizeof(Node));  // expect: device-alloc-in-loop
  if (!node) return head;
  *node = {digit, head};
  return node;
}

__global__ void digits(const int *numbers, Node **lists) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  Node *head = nullptr;
  int rest = numbers[i];
  while (rest > 0) {  // expect: device-alloc-in-loop
    head = push(head, rest % 10);  // expect: device-alloc-in-loop
    rest /= 10;
  }
  lists[i] = head;
}
