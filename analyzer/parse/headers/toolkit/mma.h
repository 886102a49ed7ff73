// Warp matrix functions.
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__
#include <cuda_fp16.h>

namespace nvcuda {
namespace wmma {
struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
namespace precision {
struct tf32;
}
enum layout_t { mem_row_major, mem_col_major };

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
    // How many elements a lane holds depends on the architecture; this is the most.
    enum { num_elements = 16 };
    typename std::conditional<std::is_same<T, precision::tf32>::value, float, T>::type x[num_elements];
};
template <class Fragment, class T> void fill_fragment(Fragment &f, const T &value);
template <class Fragment, class T, class... Layout>
void load_matrix_sync(Fragment &f, const T *p, unsigned ldm, Layout...);
template <class Fragment, class T>
void store_matrix_sync(T *p, const Fragment &f, unsigned ldm, layout_t layout);
template <class D, class A, class B, class C>
void mma_sync(D &d, const A &a, const B &b, const C &c, bool satf = false);
float __float_to_tf32(float in);
} // namespace wmma
} // namespace nvcuda
#endif
