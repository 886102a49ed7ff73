void reserve(unsigned long long *address, size_t bytes);

__global__ void fill(float *values) { values[threadIdx.x] = 1; }

void reserve_and_fill() {
    unsigned long long address;
    reserve(&address, 256 * sizeof(float));
    fill<<<1, 256>>>((float *)address);
}
