template <class T> struct DeviceArray {
  T *data;
  explicit DeviceArray(size_t n) { cudaMalloc(&data, n * sizeof(T)); }
  ~DeviceArray() { cudaFree(data); }
  __host__ __device__ T &operator[](size_t i) { return data[i]; }  // expect: device-pointer-on-host
};

void iota(size_t n) {
  DeviceArray<int> values(n);
  for (size_t i = 0; i < n; ++i) values[i] = int(i);  // expect: device-pointer-on-host
}
