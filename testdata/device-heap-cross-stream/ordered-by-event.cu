__device__ double *history;

__global__ void open_history() { history = (double *)malloc(64 * sizeof(double)); }  // expect: device-heap-cross-stream
__global__ void record() { history[threadIdx.x] = threadIdx.x; }  // expect: device-heap-cross-stream

class Recorder {
public:
  Recorder() {
    cudaStreamCreate(&control_);
    cudaStreamCreate(&data_);
    cudaEventCreateWithFlags(&opened_, cudaEventDisableTiming);
  }
  void open() {
    open_history<<<1, 1, 0, control_>>>();
    cudaEventRecord(opened_, control_);
  }
  void step() {
    cudaStreamWaitEvent(data_, opened_);
    record<<<1, 64, 0, data_>>>();  // expect: device-heap-cross-stream
  }

private:
  cudaStream_t control_, data_;
  cudaEvent_t opened_;
};

int main() {
  Recorder recorder;
  recorder.open();
  recorder.step();
  return cudaDeviceSynchronize();
}
