// CUDA 13 dropped these members of cudaDeviceProp, which retired.h is too late to add. They ride in on a
// neighbour's name.
#pragma clang system_header
#define multiProcessorCount \
    multiProcessorCount, clockRate, memoryClockRate, computeMode, deviceOverlap, kernelExecTimeoutEnabled, \
        maxTexture1DLinear, singleToDoublePrecisionPerfRatio, cooperativeMultiDeviceLaunch
#include <driver_types.h>
#undef multiProcessorCount
