template <class T> class Pinned {
public:
  explicit Pinned(size_t count) : count_(count) { cudaMallocHost(&data_, count * sizeof(float)); }  // expect: allocation-too-small
  ~Pinned() { cudaFreeHost(data_); }
  void download(const T *device) { cudaMemcpy(data_, device, count_ * sizeof(T), cudaMemcpyDeviceToHost); }  // expect: allocation-too-small

private:
  T *data_;
  size_t count_;
};

void fetch(const double *device, size_t count) {
  Pinned<double> staging(count);
  staging.download(device);  // expect: allocation-too-small
}
