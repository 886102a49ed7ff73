const int kBlocks = 2;
constexpr unsigned kThreads = 32;
enum { kSharedBytes = 0 };
struct Tuning {
  static constexpr float kGain = 0.5f;
};

__global__ void child(float *out, float gain) { out[blockIdx.x * blockDim.x + threadIdx.x] = gain; }
__global__ void parent(float *out) { child<<<kBlocks, dim3(kThreads), kSharedBytes>>>(out, Tuning::kGain); }

void run(float *out) { parent<<<1, 1>>>(out); }
