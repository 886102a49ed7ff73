// The kernel is defined in across-files-kernel.good.cu.
namespace library {
__global__ void exchange_pairs(int *data);
}

void forgets(int *data) { library::exchange_pairs<<<1, 64>>>(data); }  // expect: dynamic-shared-missing

void remembers(int *data) { library::exchange_pairs<<<1, 64, 64 * sizeof(int)>>>(data); }
