// The caller gives no empty part that it then uses.
struct Parts {
    float *scores;
};

__global__ void fill(float *values) { values[threadIdx.x] = 1; }

static void place(float **part, size_t count) {
    if (count == 0)
        *part = nullptr;
    else
        cudaMalloc(part, 256 * count * sizeof(float));
}

void allocate_and_fill(size_t count) {
    Parts parts;
    place(&parts.scores, count);
    fill<<<1, 256>>>(parts.scores);
}
