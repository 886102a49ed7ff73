// Makes each access of warp_patterns.def once, as a load and then as a store, in global and in shared memory.
struct Lanes {
    int offsets[32];
};

#define ACCESS(op, space, type, operands, at) \
    asm volatile("{ .reg .b32 r<4>; mov.b32 r0, 0; mov.b32 r1, 0; mov.b32 r2, 0; mov.b32 r3, 0; " op ".volatile." space "." type " " operands "; }" ::"l"(at) : "memory")
#define ALL_FOUR(type, registers)                                   \
    ACCESS("ld", "global", type, registers ", [%0]", in_global);    \
    ACCESS("ld", "shared", type, registers ", [%0]", in_shared);    \
    ACCESS("st", "global", type, "[%0], " registers, in_global);    \
    ACCESS("st", "shared", type, "[%0], " registers, in_shared)

template <int bytes> __global__ void counted(char *global, Lanes lanes) {
    __shared__ __align__(128) char shared[8192];
    const int offset = lanes.offsets[threadIdx.x];
    if (offset < 0) return;
    const size_t in_global = __cvta_generic_to_global(global + offset);
    const size_t in_shared = __cvta_generic_to_shared(shared + offset);
    if (bytes == 1) { ALL_FOUR("u8", "r0"); }
    if (bytes == 2) { ALL_FOUR("u16", "r0"); }
    if (bytes == 4) { ALL_FOUR("b32", "r0"); }
    if (bytes == 8) { ALL_FOUR("v2.b32", "{r0, r1}"); }
    if (bytes == 16) { ALL_FOUR("v4.b32", "{r0, r1, r2, r3}"); }
}

int main() {
    char *global;
    Lanes lanes;
    cudaMalloc(&global, 8192);
#define PATTERN(bytes, offset, takes_part, sectors, load_passes, store_passes)                  \
    for (int lane = 0; lane < 32; lane++) lanes.offsets[lane] = (takes_part) ? (offset) : -1;  \
    counted<bytes><<<1, 32>>>(global, lanes);
#include "warp_patterns.def"
    return cudaDeviceSynchronize();
}
