// Cooperative groups: blocks, tiles, grids and clusters, and their collectives.
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_
#include <cuda_runtime.h>

namespace cooperative_groups {

class thread_group {
    unsigned long long __state[2];

  public:
    void sync() const;
    unsigned long long size() const, num_threads() const, thread_rank() const;
};

class thread_block : public thread_group {
  public:
    static void sync();
    static unsigned size(), num_threads(), thread_rank();
    static dim3 group_index(), thread_index(), group_dim(), dim_threads();
};

class grid_group : public thread_group {
  public:
    bool is_valid() const;
    void sync() const;
    static unsigned long long size(), num_threads(), thread_rank(), num_blocks(), block_rank();
    static dim3 group_dim(), dim_blocks(), block_index();
};

class cluster_group : public thread_group {
  public:
    static void sync();
    static unsigned size(), num_threads(), thread_rank(), num_blocks(), block_rank();
    static dim3 dim_blocks(), block_index();
    struct arrival_token {};
    static arrival_token barrier_arrive();
    static void barrier_wait(), barrier_wait(arrival_token &&);
    template <class T> static T *map_shared_rank(T *addr, int rank);
};

#define __WARP_COLLECTIVES \
    template <class T> T shfl(T var, int srcRank) const; \
    template <class T> T shfl_up(T var, unsigned delta) const; \
    template <class T> T shfl_down(T var, unsigned delta) const; \
    template <class T> unsigned match_any(T value) const; \
    template <class T> unsigned match_all(T value, int &pred) const; \
    int any(int predicate) const, all(int predicate) const; \
    unsigned ballot(int predicate) const;

class coalesced_group : public thread_group {
  public:
    void sync() const;
    unsigned size() const, num_threads() const, thread_rank() const, meta_group_rank() const,
        meta_group_size() const;
    __WARP_COLLECTIVES
};

template <unsigned Size, class Parent = void> class thread_block_tile : public thread_group {
  public:
    template <class Other> thread_block_tile(const thread_block_tile<Size, Other> &);
    static void sync();
    static constexpr unsigned size() { return Size; }
    static constexpr unsigned num_threads() { return Size; }
    static unsigned thread_rank();
    unsigned meta_group_rank() const, meta_group_size() const;
    template <class T> T shfl_xor(T var, unsigned laneMask) const;
    __WARP_COLLECTIVES
};

template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};
template <unsigned MaxBlockSize> thread_block this_thread_block(block_tile_memory<MaxBlockSize> &scratch);
thread_block this_thread_block();
grid_group this_grid();
cluster_group this_cluster();
thread_block_tile<1> this_thread();
coalesced_group coalesced_threads();
thread_group tiled_partition(const thread_group &parent, unsigned tilesz);
template <unsigned Size, class Parent> thread_block_tile<Size, Parent> tiled_partition(const Parent &g);
template <class Group> coalesced_group binary_partition(const Group &g, bool pred);
template <class Group> coalesced_group labeled_partition(const Group &g, int label);

#define __GROUP_OPERATION(name) \
    template <class T> struct name { \
        T operator()(T a, T b) const; \
    };
__GROUP_OPERATION(plus)
__GROUP_OPERATION(less)
__GROUP_OPERATION(greater)
__GROUP_OPERATION(bit_and)
__GROUP_OPERATION(bit_or)
__GROUP_OPERATION(bit_xor)

template <class Group> void sync(const Group &g);
template <class Group, class T, class Operation>
auto reduce(const Group &g, T &&val, Operation &&op) -> decltype(op(val, val));
template <class Group, class T, class... Operation> T inclusive_scan(const Group &g, T val, Operation... op);
template <class Group, class T, class... Operation> T exclusive_scan(const Group &g, T val, Operation... op);
template <class Group, class T, class Size>
void memcpy_async(const Group &g, T *dst, const T *src, const Size &bytes);
template <class Group, class T, class DstCount, class SrcCount>
void memcpy_async(const Group &g, T *dst, const DstCount &dstCount, const T *src, const SrcCount &srcCount);
template <class Group, class Function, class... Arguments>
void invoke_one(const Group &g, Function &&fn, Arguments &&...args);
template <class Group> void wait(const Group &g);
template <unsigned Stage, class Group> void wait_prior(const Group &g);

} // namespace cooperative_groups
#endif
