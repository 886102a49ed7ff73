__constant__ float weights[4];

void upload(const float *values) { cudaMemcpyToSymbol(weights, values, 4 * sizeof(float)); }
