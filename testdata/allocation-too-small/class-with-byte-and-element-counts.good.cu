class Histogram {
public:
  explicit Histogram(int bins);
  void resize(int bins);
  void clear();

private:
  unsigned *counts_;
  int bins_;
  size_t bytes_;
};

Histogram::Histogram(int bins) : bins_(bins), bytes_(bins * sizeof(unsigned)) { cudaMalloc(&counts_, bytes_); }

void Histogram::resize(int bins) {
  cudaFree(counts_);
  bins_ = bins;
  bytes_ = bins * sizeof(unsigned);
  cudaMalloc(&counts_, bytes_);
}

void Histogram::clear() { cudaMemset(counts_, 0, bins_ * sizeof(unsigned)); }
