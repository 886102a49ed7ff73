const int kWidth = 8;
static const float kScale = 0.5f;
constexpr double kPi = 3.14159;
template <class T> constexpr T kEpsilon = T(1e-6);
enum class Mode { Add, Multiply };

__global__ void apply(float *x, Mode mode) {
  const float step = mode == Mode::Add ? kScale : kPi;
  x[threadIdx.x] = fmaxf(step * kWidth, kEpsilon<float>);
}

void run(float *x) { apply<<<1, 32>>>(x, Mode::Add); }
