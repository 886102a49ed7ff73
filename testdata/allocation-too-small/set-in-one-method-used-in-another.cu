// No caller is in sight; the class alone shows the mismatch.
class Histogram {
public:
  explicit Histogram(int bins);
  void clear();

private:
  unsigned *counts_;
  int bins_;
};

Histogram::Histogram(int bins) : bins_(bins) { cudaMalloc(&counts_, bins_); }  // expect: allocation-too-small

void Histogram::clear() { cudaMemset(counts_, 0, bins_ * sizeof(unsigned)); }  // expect: allocation-too-small
