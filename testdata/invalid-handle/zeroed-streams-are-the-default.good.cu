#include <vector>
#include <memory>

struct Plain { cudaStream_t stream; int id; };
struct Built { cudaStream_t stream; std::vector<int> ids; };

int main() {
  cudaStream_t listed[4] = {}, begun[4] = {0}, *made = new cudaStream_t[2](), alone{};
  Plain plain{}, *heaped = new Plain(), cleared;
  Built built = Built(), *other = new Built();
  memset(&cleared, 0, sizeof cleared);
  for (cudaStream_t stream : {listed[3], begun[3], made[1], alone, plain.stream, heaped->stream, cleared.stream})
    cudaStreamSynchronize(stream);
  cudaStreamSynchronize(built.stream);
  cudaStreamSynchronize(other->stream);
  cudaStreamSynchronize(std::make_unique<Plain>()->stream);
  cudaStreamSynchronize(std::make_unique<cudaStream_t[]>(2)[1]);
}
