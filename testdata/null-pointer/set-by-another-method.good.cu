__global__ void k(int *out) {
  out[threadIdx.x] = 1;
}
class Layer {
  int *out_;

public:
  Layer() : out_(nullptr) {}
  void prepare();
  void forward();
};
void Layer::forward() { k<<<1, 64>>>(out_); }
