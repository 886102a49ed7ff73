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
#define __CUB_COLLECTIVE(name, bytes) \
    struct TempStorage { \
        char __storage[bytes]; \
    }; \
    name(); \
    name(TempStorage &temp_storage); \
    TempStorage *__storage; \
    int __rank;
#define __CUB_REDUCTIONS \
    template <class Input> T Sum(const Input &input); \
    T Sum(T input, int num_valid); \
    template <class Input, class Operation> T Reduce(const Input &input, Operation op); \
    template <class Operation> T Reduce(T input, Operation op, int num_valid);
#define __CUB_SCAN(name) \
    template <class... Rest> void name(T input, T &output, Rest &&...); \
    template <int Items, class... Rest> void name(T(&input)[Items], T(&output)[Items], Rest &&...);
#define __CUB_COLLECTIVE_SCANS \
    __CUB_SCAN(InclusiveSum) __CUB_SCAN(ExclusiveSum) __CUB_SCAN(InclusiveScan) __CUB_SCAN(ExclusiveScan)

template <class T, int X, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1, int Z = 1>
struct BlockReduce {
    __CUB_COLLECTIVE(BlockReduce, ((X * Y * Z + 31) / 32 + 1) * sizeof(T))
    __CUB_REDUCTIONS
};
template <class T, int Lanes = 32> struct WarpReduce {
    __CUB_COLLECTIVE(WarpReduce, 1)
    __CUB_REDUCTIONS
};
template <class T, int X, BlockScanAlgorithm Algorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1>
struct BlockScan {
    __CUB_COLLECTIVE(BlockScan,
                     (Algorithm == BLOCK_SCAN_WARP_SCANS ? (X * Y * Z + 31) / 32 + 1 : X * Y * Z) * sizeof(T))
    __CUB_COLLECTIVE_SCANS
};
template <class T, int Lanes = 32> struct WarpScan {
    __CUB_COLLECTIVE(WarpScan, 1)
    __CUB_COLLECTIVE_SCANS
};
template <class T, int X, int Items, BlockLoadAlgorithm Algorithm = BLOCK_LOAD_DIRECT, int Y = 1, int Z = 1>
struct BlockLoad {
    __CUB_COLLECTIVE(BlockLoad, Algorithm < BLOCK_LOAD_TRANSPOSE ? 1 : X * Y * Z * Items * sizeof(T))
    template <class Iterator, class... Rest> void Load(Iterator from, T (&items)[Items], Rest...);
};
template <class T, int X, int Items, BlockStoreAlgorithm Algorithm = BLOCK_STORE_DIRECT, int Y = 1, int Z = 1>
struct BlockStore {
    __CUB_COLLECTIVE(BlockStore, Algorithm < BLOCK_STORE_TRANSPOSE ? 1 : X * Y * Z * Items * sizeof(T))
    template <class Iterator, class... Rest> void Store(Iterator to, T (&items)[Items], Rest...);
};
template <class T, int X, int Items, bool Slices = false, int Y = 1, int Z = 1> struct BlockExchange {
    __CUB_COLLECTIVE(BlockExchange, Slices ? 1 : X * Y * Z * Items * sizeof(T))
    __CUB_METHOD(void, StripedToBlocked)
    __CUB_METHOD(void, BlockedToStriped)
    __CUB_METHOD(void, ScatterToBlocked)
    __CUB_METHOD(void, ScatterToStriped)
};
template <class T, int X, int Y = 1, int Z = 1> struct BlockDiscontinuity {
    __CUB_COLLECTIVE(BlockDiscontinuity, 2 * X * Y * Z * sizeof(T))
    __CUB_METHOD(void, FlagHeads)
    __CUB_METHOD(void, FlagTails)
};
template <class Key, int X, int Items, class Value = NullType> struct BlockRadixSort {
    __CUB_COLLECTIVE(BlockRadixSort, X * Items * sizeof(Key))
    __CUB_METHOD(void, Sort)
    __CUB_METHOD(void, SortDescending)
    __CUB_METHOD(void, SortBlockedToStriped)
};

#define __CUB_DEVICE(name, ...) \
    static cudaError_t name(void *d_temp_storage, size_t &temp_storage_bytes, __VA_ARGS__, cudaStream_t stream = 0);
template <class T> struct DoubleBuffer {
    T *d_buffers[2];
    int selector;
    DoubleBuffer(T *current, T *alternate);
    T *Current();
};
struct DeviceReduce {
    template <class I, class O, class N> __CUB_DEVICE(Sum, I, O, N)
    template <class I, class O, class N> __CUB_DEVICE(Min, I, O, N)
    template <class I, class O, class N> __CUB_DEVICE(Max, I, O, N)
    template <class I, class O, class N, class F, class T> __CUB_DEVICE(Reduce, I, O, N, F, T)
};
struct DeviceScan {
    template <class I, class O> __CUB_DEVICE(InclusiveSum, I, O, long long)
    template <class I, class O> __CUB_DEVICE(ExclusiveSum, I, O, long long)
    template <class I> __CUB_DEVICE(InclusiveSum, I, long long)
    template <class I> __CUB_DEVICE(ExclusiveSum, I, long long)
    template <class I, class O, class F> __CUB_DEVICE(InclusiveScan, I, O, F, long long)
    template <class I, class O, class F, class T> __CUB_DEVICE(ExclusiveScan, I, O, F, T, long long)
};
struct DeviceRadixSort {
    template <class K> __CUB_DEVICE(SortKeys, const K *, K *, long long, int = 0, int = 8 * sizeof(K))
    template <class K> __CUB_DEVICE(SortKeys, DoubleBuffer<K> &, long long, int = 0, int = 8 * sizeof(K))
    template <class K, class V>
    __CUB_DEVICE(SortPairs, const K *, K *, const V *, V *, long long, int = 0, int = 8 * sizeof(K))
    template <class K, class V>
    __CUB_DEVICE(SortPairs, DoubleBuffer<K> &, DoubleBuffer<V> &, long long, int = 0, int = 8 * sizeof(K))
};

} // namespace cub
#endif
