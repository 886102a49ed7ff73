#include <memory>
#include <utility>
#include <vector>

struct Buffer {
  float *data;
  Buffer() { cudaMalloc(&data, 128); }
  ~Buffer() { cudaFree(data); }
};
struct Holder { std::unique_ptr<Buffer> buffer; };

static std::unique_ptr<Buffer> make() {
  auto made = std::make_unique<Buffer>();
  return made;
}
static std::unique_ptr<Buffer> pass(std::unique_ptr<Buffer> given) { return given; }

int main() {
  std::vector<std::unique_ptr<Buffer>> all;
  Holder holder;
  std::shared_ptr<Buffer> shared;
  {
    auto first = pass(make()), second = make(), third = make(), fourth = make();
    all.emplace_back(std::move(first));
    all.push_back(std::move(second));
    holder = Holder{std::move(third)};
    shared = std::move(fourth);
  }
  auto last = make();
  last.swap(holder.buffer);
  auto later = [kept = std::move(last)] { cudaMemset(kept->data, 0, 128); };
  later();
  for (Buffer *buffer : {all[0].get(), all[1].get(), holder.buffer.get(), shared.get()})
    cudaMemset(buffer->data, 0, 128);
}
