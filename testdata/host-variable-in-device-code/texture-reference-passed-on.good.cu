// For CUDA 11 and earlier, whose texture references are declared at file scope for device code to use.
texture<float, 1, cudaReadModeElementType> table;

__device__ float look_up(texture<float, 1, cudaReadModeElementType> source, int index) { return tex1Dfetch(source, index); }

__global__ void gather(float *out) { out[threadIdx.x] = look_up(table, threadIdx.x); }
