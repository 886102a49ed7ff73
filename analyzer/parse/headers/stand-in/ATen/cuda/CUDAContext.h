// at::cuda: the device's properties, the libraries' handles, events and random numbers.
#pragma once
#include <torch/stand_in/aten.h>
#include <torch/stand_in/streams.h>

// A toolkit may be installed without its libraries.
#if __has_include(<cublas_v2.h>)
#include <cublas_v2.h>
#endif
#if __has_include(<cublasLt.h>) && !defined(__CUDALINT_CUDA_H) // It would clash with the built-in cuBLAS.
#include <cublasLt.h>
#endif
struct cublasContext;
struct cublasLtContext;
typedef struct cusparseContext *cusparseHandle_t;

#define AT_CUDA_CHECK C10_CUDA_CHECK
#define __TORCH_CHECK_STATUS(call) \
    do { \
        if ((call) != 0) __TORCH_FAIL(); \
    } while (0)
#define AT_CUDA_DRIVER_CHECK __TORCH_CHECK_STATUS
#define AT_CUDNN_CHECK(call, ...) __TORCH_CHECK_STATUS(call)
#define TORCH_CUDABLAS_CHECK __TORCH_CHECK_STATUS
#define TORCH_CUDASPARSE_CHECK __TORCH_CHECK_STATUS
#define TORCH_CUSOLVER_CHECK __TORCH_CHECK_STATUS

namespace at {
struct PhiloxCudaState {
    union Payload {
        uint64_t val;
        int64_t *ptr;
    } seed_, offset_;
    uint64_t offset_intragraph_;
    bool captured_;
};
struct CUDAGeneratorImpl {
    std::mutex mutex_;
    PhiloxCudaState philox_cuda_state(uint64_t increment);
    std::pair<uint64_t, uint64_t> philox_engine_inputs(uint64_t increment);
    uint64_t current_seed() const;
};

namespace cuda {
cudaDeviceProp *getCurrentDeviceProperties(), *getDeviceProperties(DeviceIndex device);
int warp_size();
int64_t getNumGPUs();
bool is_available(), canDeviceAccessPeer(DeviceIndex device, DeviceIndex peer);
bool check_device(ArrayRef<Tensor> tensors);
Allocator *getCUDADeviceAllocator();
cublasContext *getCurrentCUDABlasHandle();
cublasLtContext *getCurrentCUDABlasLtHandle();
cusparseContext *getCurrentCUDASparseHandle();
CaptureStatus currentStreamCaptureStatus();

struct CUDAEvent {
    CUDAEvent(unsigned flags = cudaEventDisableTiming);
    operator cudaEvent_t() const;
    cudaEvent_t event() const;
    void record(), record(const CUDAStream &stream), block(const CUDAStream &stream), synchronize() const;
    bool query() const;
    float elapsed_time(const CUDAEvent &other) const;
};

namespace detail {
const Generator &getDefaultCUDAGenerator(DeviceIndex device_index = -1);
bool canUse32BitIndexMath(const TensorBase &tensor, int64_t most_elements = INT32_MAX);
} // namespace detail
namespace philox {
std::tuple<uint64_t, uint64_t> unpack(PhiloxCudaState state);
}
} // namespace cuda
} // namespace at
