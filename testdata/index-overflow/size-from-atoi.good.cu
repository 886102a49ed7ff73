// The sizes came from an int, so narrowing them back to int loses nothing.
#include <cstdlib>
__global__ void first_column(float *out, const float *matrix, int columns) {
    out[blockIdx.x] = matrix[blockIdx.x * columns];
}
int main(int, char **argv) {
    size_t rows = atoi(argv[1]), columns = atoi(argv[2]);
    if (rows > 50000 || columns > 50000) return 1;
    float *out, *matrix;
    cudaMalloc(&out, rows * sizeof(float));
    cudaMalloc(&matrix, rows * columns * sizeof(float));
    first_column<<<rows, 1>>>(out, matrix, columns);
}
