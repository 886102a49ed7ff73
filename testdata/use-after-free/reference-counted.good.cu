struct Shared {
  void *data;
  int *owners;
  Shared() : owners(new int(1)) { cudaMalloc(&data, 64); }
  Shared(const Shared &other) : data(other.data), owners(other.owners) { ++*owners; }
  ~Shared() {
    if (--*owners > 0) return;
    cudaFree(data);
    delete owners;
  }
};

static void clear(Shared buffer) { cudaMemset(buffer.data, 0, 64); }

int main() {
  Shared buffer;
  clear(buffer);
  clear(buffer);
}
