// The block's size comes from a table filled elsewhere, with 12 in this entry. A guessed block must not overrun `wanted`.
extern int *layer_width;
__global__ void score(float *out, int label) {
    float wanted[12] = {0};
    wanted[label] = 1;
    out[threadIdx.x] -= wanted[threadIdx.x];
}
void score_last_layer(float *out, int label) { score<<<1, layer_width[2]>>>(out, label); }
