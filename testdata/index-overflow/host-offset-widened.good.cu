// The offset is computed in 64 bits.
void clear_layers(int layers, int rows, int cols) {
    float *all;
    const size_t per_layer = size_t(rows) * cols;
    cudaMalloc(&all, layers * per_layer * sizeof(float));
    for (int layer = 0; layer < layers; layer++)
        cudaMemset(all + layer * per_layer, 0, per_layer * sizeof(float));
}
