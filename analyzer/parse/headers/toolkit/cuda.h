// Most files include this and use only the runtime. Of the driver API, just the basic types are here.
#ifndef __CUDALINT_CUDA_H
#define __CUDALINT_CUDA_H
#include <stdint.h>
#define CUDA_VERSION 13000

typedef enum cudaError_enum { CUDA_SUCCESS } CUresult;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
#ifdef __cplusplus
extern "C" {
#endif
CUresult cuInit(unsigned flags);
CUresult cuGetErrorName(CUresult error, const char **pStr);
CUresult cuGetErrorString(CUresult error, const char **pStr);
#ifdef __cplusplus
}
#endif
#endif
