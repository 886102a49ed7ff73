// The caller gives no empty part that it then uses.
struct Parts {
    float *scores;
};

__global__ void fill(float *values) { values[threadIdx.x] = 1; }

static void place(float **part, float *arena, size_t count) {
    if (count == 0)
        *part = nullptr;
    else
        *part = arena;
}

void carve_and_fill(float *arena, size_t count) {
    Parts parts;
    place(&parts.scores, arena, count);
    fill<<<1, 256>>>(parts.scores);
}
