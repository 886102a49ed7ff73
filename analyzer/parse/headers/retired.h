// What earlier toolkits had and later ones dropped. Old code is worth linting under a new toolkit, so a file
// that asks for one of these names is parsed again with this header.
#pragma clang system_header
#include <cuda_runtime_api.h>

// Warp functions without a mask, gone since sm_70.
#if defined(__CUDACC__) && __CUDA_ARCH__ >= 700
template <class T> __device__ T __shfl(T var, int srcLane, int width = 32);
template <class T> __device__ T __shfl_up(T var, unsigned delta, int width = 32);
template <class T> __device__ T __shfl_down(T var, unsigned delta, int width = 32);
template <class T> __device__ T __shfl_xor(T var, int laneMask, int width = 32);
template <class T> __device__ unsigned __ballot(T predicate);
template <class T> __device__ int __any(T predicate);
template <class T> __device__ int __all(T predicate);
#endif

// The intrinsics' names from before they had underscores.
#if __CUDACC_VER_MAJOR__ >= 12
__device__ float saturate(float x);
__device__ float int_as_float(int x);
__device__ int float_as_int(float x);
__device__ float int2float(int x);
__device__ int float2int(float x);
__device__ int mul24(int x, int y);
__device__ unsigned umul24(unsigned x, unsigned y);
#define syncthreads __syncthreads
#endif

// Texture and surface references, gone in CUDA 12.
#if __CUDACC_VER_MAJOR__ >= 12
struct textureReference {
    int normalized;
    cudaTextureFilterMode filterMode;
    cudaTextureAddressMode addressMode[3];
    cudaChannelFormatDesc channelDesc;
    int sRGB;
    unsigned maxAnisotropy;
};
template <class T, cudaTextureReadMode Mode> struct __texel {
    typedef T type;
};
template <class T> struct __texel<T, cudaReadModeNormalizedFloat> {
    typedef float type;
};
template <> struct __texel<uchar2, cudaReadModeNormalizedFloat> {
    typedef float2 type;
};
template <> struct __texel<uchar4, cudaReadModeNormalizedFloat> {
    typedef float4 type;
};
template <> struct __texel<ushort4, cudaReadModeNormalizedFloat> {
    typedef float4 type;
};
template <class T, int Dimensions = 1, cudaTextureReadMode Mode = cudaReadModeElementType>
struct texture : textureReference {
    typedef typename __texel<T, Mode>::type __type;
};
// A reference is declared like a host variable. Device code names it only in decltype here, so isn't using
// one.
template <class Texture, class... Coordinates>
__device__ typename Texture::__type __fetch_texel(Coordinates...);
#define tex1Dfetch(reference, ...) __fetch_texel<decltype(reference)>(__VA_ARGS__)
#define tex1D(reference, ...) __fetch_texel<decltype(reference)>(__VA_ARGS__)
#define tex2D(reference, ...) __fetch_texel<decltype(reference)>(__VA_ARGS__)
#define tex3D(reference, ...) __fetch_texel<decltype(reference)>(__VA_ARGS__)
#define tex2DLayered(reference, ...) __fetch_texel<decltype(reference)>(__VA_ARGS__)
template <class... Arguments> cudaError_t cudaBindTexture(size_t *offset, const Arguments &...);
template <class... Arguments> cudaError_t cudaBindTexture2D(size_t *offset, const Arguments &...);
template <class... Arguments> cudaError_t cudaBindTextureToArray(const Arguments &...);
template <class Texture> cudaError_t cudaUnbindTexture(const Texture &reference);
template <class Texture>
cudaError_t cudaGetTextureReference(const textureReference **reference, Texture symbol);
template <class T, int Dimensions = 1> struct surface {
    __device__ operator cudaSurfaceObject_t() const;
};
template <class... Arguments> cudaError_t cudaBindSurfaceToArray(const Arguments &...);
#endif

#if CUDART_VERSION >= 13000
cudaError_t cudaThreadSynchronize();
cudaError_t cudaThreadExit();
cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value);
cudaError_t cudaThreadGetLimit(size_t *pValue, enum cudaLimit limit);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache cacheConfig);

#define CUFFT_INCOMPLETE_PARAMETER_LIST ((cufftResult)0xA)
#define CUFFT_PARSE_ERROR ((cufftResult)0xC)
#define CUFFT_LICENSE_ERROR ((cufftResult)0xF)

#ifdef __cplusplus
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, size_t numDependencies);
cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              size_t *numEdges);
cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *dependencies,
                                                size_t numDependencies, unsigned flags);
// cuda.h gives the plain name to this version. It is yet to be read, so the result's type is found later.
template <class Context>
auto cuCtxCreate_v4(Context *pctx, unsigned flags, int dev) -> decltype(cuCtxGetCurrent(pctx));
#ifndef __CUDACC__ // The prelude has these.
cudaError_t cudaMemAdvise(const void *devPtr, size_t count, cudaMemoryAdvise advice, int device);
cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count, int dstDevice, cudaStream_t stream = 0);
#endif
#endif
#endif

#if __CUDACC_VER_MAJOR__ >= 13
namespace thrust {
template <class Argument, class Result> struct unary_function {
    typedef Argument argument_type;
    typedef Result result_type;
};
template <class First, class Second, class Result> struct binary_function {
    typedef First first_argument_type;
    typedef Second second_argument_type;
    typedef Result result_type;
};
template <class T = void> struct identity {
    template <class U> __host__ __device__ U operator()(const U &value) const;
};
} // namespace thrust

#include <bits/stl_iterator_base_types.h>
namespace cub {
struct Sum {
    template <class T, class U> __host__ __device__ T operator()(const T &a, const U &b) const;
};
struct Max {
    template <class T, class U> __host__ __device__ T operator()(const T &a, const U &b) const;
};
struct Min {
    template <class T, class U> __host__ __device__ T operator()(const T &a, const U &b) const;
};
struct Equality {
    template <class T, class U> __host__ __device__ bool operator()(const T &a, const U &b) const;
};
__device__ unsigned LaneId();
__device__ unsigned WarpId();
template <class N, class D> __host__ __device__ constexpr N DivideAndRoundUp(N n, D d) {
    return n / d + (n % d != 0);
}

template <class Self, class Value> struct __InputIterator {
    using value_type = Value;
    using reference = Value;
    using pointer = Value *;
    using difference_type = ptrdiff_t;
    using iterator_category = std::random_access_iterator_tag;
    Value operator*() const, operator[](ptrdiff_t) const;
    Self operator+(ptrdiff_t) const, &operator++();
};
template <class Value, class Offset = ptrdiff_t>
struct CountingInputIterator : __InputIterator<CountingInputIterator<Value, Offset>, Value> {
    CountingInputIterator(const Value &first);
};
template <class Value, class Offset = ptrdiff_t>
struct ConstantInputIterator : __InputIterator<ConstantInputIterator<Value, Offset>, Value> {
    ConstantInputIterator(Value value, Offset offset = 0);
};
template <class Value, class Conversion, class Input, class Offset = ptrdiff_t>
struct TransformInputIterator
    : __InputIterator<TransformInputIterator<Value, Conversion, Input, Offset>, Value> {
    TransformInputIterator(Input input, Conversion conversion);
};
} // namespace cub

#define CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define CUB_QUOTIENT_CEILING(x, y) (((x) + (y) - 1) / (y))
#define CUB_ROUND_UP_NEAREST(x, y) (CUB_QUOTIENT_CEILING(x, y) * (y))
#define CUB_PTX_WARP_THREADS 32
#endif
