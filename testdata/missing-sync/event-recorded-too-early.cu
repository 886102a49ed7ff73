__managed__ int answer;

__global__ void compute() { answer = 42; }

int main() {
  cudaEvent_t done;
  cudaEventCreate(&done);
  cudaEventRecord(done);
  compute<<<1, 1>>>();  // expect: missing-sync
  cudaEventSynchronize(done);
  return answer;  // expect: missing-sync
}
