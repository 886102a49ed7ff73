#include <memory>
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e = (call); if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorString(e)); exit(1); } } while (0)

struct Context {
  cudaStream_t stream;
  Context() { CHECK(cudaStreamCreate(&stream)); }
  ~Context() { CHECK(cudaStreamDestroy(stream)); }
};
static std::unique_ptr<Context> context;

int main() {
  context = std::make_unique<Context>();
  CHECK(cudaStreamSynchronize(context->stream));
  context.reset();
}
