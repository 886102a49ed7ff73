// The macros are missing on purpose, so the constants have no value here.
constexpr int HEAD = HEAD_SIZE;
const int TILE = TILE_SIZE;

__global__ void index_heads(int *out) { out[threadIdx.x] = threadIdx.x / HEAD + TILE; }
