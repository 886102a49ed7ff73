// NCCL's communicators and collective calls.
#pragma once
#include <cuda_runtime.h>
#ifdef __cplusplus
extern "C" {
#endif

#define NCCL_MAJOR 2
#define NCCL_MINOR 10
#define NCCL_PATCH 0
#define NCCL_VERSION(major, minor, patch) \
    ((major) * ((major) <= 2 && (minor) <= 8 ? 1000 : 10000) + (minor) * 100 + (patch))
#define NCCL_VERSION_CODE NCCL_VERSION(NCCL_MAJOR, NCCL_MINOR, NCCL_PATCH)
#define NCCL_UNIQUE_ID_BYTES 128

typedef struct ncclComm *ncclComm_t;
typedef struct {
    char internal[NCCL_UNIQUE_ID_BYTES];
} ncclUniqueId;
typedef enum {
    ncclSuccess,
    ncclUnhandledCudaError,
    ncclSystemError,
    ncclInternalError,
    ncclInvalidArgument,
    ncclInvalidUsage
} ncclResult_t;
typedef enum { ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg, ncclNumOps } ncclRedOp_t;
typedef enum {
    ncclInt8,
    ncclChar = ncclInt8,
    ncclUint8,
    ncclInt32,
    ncclInt = ncclInt32,
    ncclUint32,
    ncclInt64,
    ncclUint64,
    ncclFloat16,
    ncclHalf = ncclFloat16,
    ncclFloat32,
    ncclFloat = ncclFloat32,
    ncclFloat64,
    ncclDouble = ncclFloat64,
    ncclBfloat16,
    ncclNumTypes
} ncclDataType_t;

const char *ncclGetErrorString(ncclResult_t);
ncclResult_t ncclGetVersion(int *), ncclGetUniqueId(ncclUniqueId *),
    ncclCommInitRank(ncclComm_t *, int, ncclUniqueId, int), ncclCommInitAll(ncclComm_t *, int, const int *),
    ncclCommDestroy(ncclComm_t), ncclCommAbort(ncclComm_t), ncclCommGetAsyncError(ncclComm_t, ncclResult_t *),
    ncclCommCount(ncclComm_t, int *), ncclCommCuDevice(ncclComm_t, int *),
    ncclCommUserRank(ncclComm_t, int *), ncclGroupStart(void), ncclGroupEnd(void);

#define __NCCL_DATA const void *, void *, size_t, ncclDataType_t
ncclResult_t ncclReduce(__NCCL_DATA, ncclRedOp_t, int, ncclComm_t, cudaStream_t),
    ncclAllReduce(__NCCL_DATA, ncclRedOp_t, ncclComm_t, cudaStream_t),
    ncclReduceScatter(__NCCL_DATA, ncclRedOp_t, ncclComm_t, cudaStream_t),
    ncclAllGather(__NCCL_DATA, ncclComm_t, cudaStream_t),
    ncclBroadcast(__NCCL_DATA, int, ncclComm_t, cudaStream_t),
    ncclBcast(void *, size_t, ncclDataType_t, int, ncclComm_t, cudaStream_t),
    ncclSend(const void *, size_t, ncclDataType_t, int, ncclComm_t, cudaStream_t),
    ncclRecv(void *, size_t, ncclDataType_t, int, ncclComm_t, cudaStream_t);

#ifdef __cplusplus
}
#endif
