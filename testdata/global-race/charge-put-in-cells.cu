__global__ void deposit(const float *x, const float *charge, float *cells, float width, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const int cell = (int)floorf(x[i] / width);
    cells[cell] += charge[i];  // expect: global-race
}

void deposit_all(const float *x, const float *charge, float *cells, float width, int n) {
    deposit<<<(n + 127) / 128, 128>>>(x, charge, cells, width, n);
}
