// The first version that passes one check is refused by the next. The bug lies behind both.
#include <cstdio>
#include <cstdlib>

__global__ void firsts(float *m, int cols) { m[blockIdx.x * cols] = 0; }  // expect: index-overflow

int main() {
    int header[3];
    if (fread(header, sizeof(int), 3, stdin) != 3) exit(1);
    const int version = header[0], rows = header[1], cols = header[2];
    if (!(version == 3 || version == 5)) exit(1);
    if (version != 5) exit(2);
    float *m;
    cudaMalloc(&m, size_t(rows) * cols * sizeof(float));
    firsts<<<rows, 1>>>(m, cols);
}
