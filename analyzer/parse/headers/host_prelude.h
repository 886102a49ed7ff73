// Read ahead of every host file, in C or C++. Like their compiler, it declares nothing of CUDA.
#pragma clang system_header

// Under -O the C library would swap memcpy and printf for checked forms with other names.
#undef _FORTIFY_SOURCE

// The runtime's functions keep their plain names: no cudaMemcpy_ptds, no cudaGetDeviceProperties_v2.
#undef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define cudaGetDeviceProperties_v2 cudaGetDeviceProperties

#ifdef __CUDALINT_RETIRED_PROPERTIES
#include "retired_properties.h"
#endif
