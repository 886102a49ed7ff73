struct Timer {
  cudaEvent_t start, stop;
  Timer() {
    cudaEventCreate(&start);
  }
  void end() { cudaEventRecord(stop); }  // expect: invalid-handle
};

int main() {
  Timer timer;
  timer.end();
}
