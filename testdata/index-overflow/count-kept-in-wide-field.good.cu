// The field holds the whole count.
struct Grid {
    float *cells;
    size_t count;
};

void create(Grid *grid, size_t rows, size_t cols) {
    const size_t count = rows * cols;
    grid->count = count;
    cudaMalloc(&grid->cells, count * sizeof(float));
}

void clear(Grid *grid) { cudaMemset(grid->cells, 0, grid->count * sizeof(float)); }
