// CUB's common primitives. The real TempStorage is larger, so shared memory is never overestimated.
#ifndef __CUDALINT_CUB_CUH
#define __CUDALINT_CUB_CUH
#include <cuda_runtime.h>
#include <stdint.h>

namespace cub {

enum BlockReduceAlgorithm {
    BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
    BLOCK_REDUCE_RAKING,
    BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockLoadAlgorithm {
    BLOCK_LOAD_DIRECT,
    BLOCK_LOAD_STRIPED,
    BLOCK_LOAD_VECTORIZE,
    BLOCK_LOAD_TRANSPOSE,
    BLOCK_LOAD_WARP_TRANSPOSE
};
enum BlockStoreAlgorithm {
    BLOCK_STORE_DIRECT,
    BLOCK_STORE_STRIPED,
    BLOCK_STORE_VECTORIZE,
    BLOCK_STORE_TRANSPOSE,
    BLOCK_STORE_WARP_TRANSPOSE
};
struct NullType {};
template <class Key, class Value> struct KeyValuePair {
    Key key;
    Value value;
};

#define __CUB_METHOD(Result, name) template <class... Arguments> Result name(Arguments &&...);
#define __CUB_COLLECTIVE(name) __CUB_SIZED_COLLECTIVE(name, 1)
#define __CUB_SIZED_COLLECTIVE(name, bytes) \
    struct TempStorage { \
        char __storage[bytes]; \
    }; \
    name(); \
    name(TempStorage &temp_storage); \
    TempStorage *__storage;
#define __CUB_SCANS(Result) \
    __CUB_METHOD(Result, InclusiveSum) \
    __CUB_METHOD(Result, ExclusiveSum) \
    __CUB_METHOD(Result, InclusiveScan) \
    __CUB_METHOD(Result, ExclusiveScan)

template <class T, int X, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1, int Z = 1>
struct BlockReduce {
    __CUB_COLLECTIVE(BlockReduce)
    __CUB_METHOD(T, Sum)
    __CUB_METHOD(T, Reduce)
};
template <class T, int Lanes = 32> struct WarpReduce {
    __CUB_COLLECTIVE(WarpReduce)
    __CUB_METHOD(T, Sum)
    __CUB_METHOD(T, Reduce)
};
template <class T, int X, BlockScanAlgorithm Algorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1>
struct BlockScan {
    __CUB_SIZED_COLLECTIVE(BlockScan, Algorithm == BLOCK_SCAN_WARP_SCANS ? 1 : X * Y * Z * sizeof(T))
    __CUB_SCANS(void)
};
template <class T, int Lanes = 32> struct WarpScan {
    __CUB_COLLECTIVE(WarpScan)
    __CUB_SCANS(void)
};
template <class T, int X, int Items, BlockLoadAlgorithm = BLOCK_LOAD_DIRECT, int Y = 1, int Z = 1>
struct BlockLoad {
    __CUB_COLLECTIVE(BlockLoad)
    __CUB_METHOD(void, Load)
};
template <class T, int X, int Items, BlockStoreAlgorithm = BLOCK_STORE_DIRECT, int Y = 1, int Z = 1>
struct BlockStore {
    __CUB_COLLECTIVE(BlockStore)
    __CUB_METHOD(void, Store)
};
template <class Key, int X, int Items, class Value = NullType> struct BlockRadixSort {
    __CUB_COLLECTIVE(BlockRadixSort)
    __CUB_METHOD(void, Sort)
    __CUB_METHOD(void, SortDescending)
};

struct DeviceReduce {
    __CUB_METHOD(static cudaError_t, Sum)
    __CUB_METHOD(static cudaError_t, Min)
    __CUB_METHOD(static cudaError_t, Max)
    __CUB_METHOD(static cudaError_t, Reduce)
};
struct DeviceScan {
    __CUB_SCANS(static cudaError_t)
};
struct DeviceRadixSort {
    __CUB_METHOD(static cudaError_t, SortKeys)
    __CUB_METHOD(static cudaError_t, SortPairs)
};

} // namespace cub
#endif
