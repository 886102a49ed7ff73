__global__ void create(int **handle) { *handle = new int[100]; }  // expect: device-heap-host-api

class Table {
public:
  Table() {
    int **handle;
    cudaMalloc(&handle, sizeof *handle);
    create<<<1, 1>>>(handle);
    cudaMemcpy(&data_, handle, sizeof data_, cudaMemcpyDeviceToHost);
    cudaFree(handle);
  }
  ~Table() { cudaFree(data_); }  // expect: device-heap-host-api

private:
  int *data_;
};

int main() { Table table; }
