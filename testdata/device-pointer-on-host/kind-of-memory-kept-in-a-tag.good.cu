class Array {
public:
  void resize(bool managed) {
    is_managed = managed;
    if (managed)
      cudaMallocManaged(&data, 256);
    else
      cudaMalloc(&data, 256);
  }
  void clear() {
    if (is_managed)
      data[0] = 0;
    else
      cudaMemset(data, 0, 4);
  }

private:
  float *data;
  bool is_managed;
};

void prepare(Array &array) { array.resize(false); }
void reset(Array &array) { array.clear(); }
