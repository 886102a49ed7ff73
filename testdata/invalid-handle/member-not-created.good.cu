struct Timer {
  cudaEvent_t start, stop;
  Timer() {
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
  }
  void end() { cudaEventRecord(stop); }
};

int main() {
  Timer timer;
  timer.end();
}
