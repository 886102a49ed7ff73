// One function cuts the count down, and another takes it for a length.
struct Grid {
    float *cells;
    int count;
};

void create(Grid *grid, size_t rows, size_t cols) {
    const size_t count = rows * cols;
    grid->count = count;  // expect: index-overflow
    cudaMalloc(&grid->cells, count * sizeof(float));
}

void clear(Grid *grid) { cudaMemset(grid->cells, 0, grid->count * sizeof(float)); }
