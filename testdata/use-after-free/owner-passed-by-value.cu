struct Buffer {
  float *data;
  Buffer() { cudaMalloc(&data, 64 * sizeof(float)); }
  ~Buffer() { cudaFree(data); }  // expect: use-after-free
};

static void clear(Buffer buffer) { cudaMemset(buffer.data, 0, 64 * sizeof(float)); }

int main() {
  Buffer buffer;
  clear(buffer);  // expect: use-after-free
}
