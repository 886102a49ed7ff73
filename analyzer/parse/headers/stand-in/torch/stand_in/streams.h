// c10::cuda: streams, guards, the allocator and checks of the runtime's errors.
#pragma once
#include "checks.h"
#include "options.h"

#include <cuda.h>
#include <cuda_runtime_api.h>

#define C10_CUDA_CHECK(call) \
    do { \
        if ((call) != cudaSuccess) __TORCH_FAIL(); \
    } while (0)
#define C10_CUDA_CHECK_WARN(call) \
    do { \
        if ((call) != cudaSuccess) cudaGetLastError(); \
    } while (0)
#define C10_CUDA_IGNORE_ERROR C10_CUDA_CHECK_WARN
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())

namespace c10::cuda {
class CUDAStream {
  public:
    operator cudaStream_t() const;
    cudaStream_t stream() const;
    void synchronize() const;
    bool query() const, operator==(const CUDAStream &) const, operator!=(const CUDAStream &) const;
    Device device() const;
    DeviceIndex device_index() const;
    int64_t id() const;

  private:
    Device device_;
    int64_t id_;
};
CUDAStream getCurrentCUDAStream(DeviceIndex device_index = -1),
    getDefaultCUDAStream(DeviceIndex device_index = -1),
    getStreamFromPool(bool isHighPriority = false, DeviceIndex device = -1),
    getStreamFromExternal(cudaStream_t stream, DeviceIndex device_index);
void setCurrentCUDAStream(CUDAStream stream);

DeviceIndex current_device(), device_count();
void set_device(DeviceIndex device), device_synchronize(), stream_synchronize(cudaStream_t stream);
cudaError_t GetDevice(DeviceIndex *device), SetDevice(DeviceIndex device), MaybeSetDevice(DeviceIndex device);

struct CUDAGuard {
    explicit CUDAGuard(DeviceIndex device_index);
    explicit CUDAGuard(Device device);
    ~CUDAGuard();
    void set_device(Device device), reset_device(Device device), set_index(DeviceIndex device_index);
    Device current_device() const, original_device() const;
};
struct OptionalCUDAGuard {
    explicit OptionalCUDAGuard();
    explicit OptionalCUDAGuard(optional<Device> device);
    explicit OptionalCUDAGuard(optional<DeviceIndex> device_index);
    ~OptionalCUDAGuard();
    void set_device(Device device), reset_device(Device device), set_index(DeviceIndex device_index), reset();
};
struct CUDAStreamGuard {
    explicit CUDAStreamGuard(CUDAStream stream);
    ~CUDAStreamGuard();
    void reset_stream(CUDAStream stream);
    CUDAStream current_stream() const, original_stream() const;
};
struct OptionalCUDAStreamGuard {
    explicit OptionalCUDAStreamGuard(optional<CUDAStream> stream = nullopt);
    ~OptionalCUDAStreamGuard();
    void reset_stream(CUDAStream stream), reset();
};

enum class CaptureStatus { None, Active, Invalidated };
CaptureStatus currentStreamCaptureStatusMayInitCtx();

namespace CUDACachingAllocator {
struct CUDAAllocator : Allocator {};
CUDAAllocator *get();
void *raw_alloc(size_t bytes), *raw_alloc_with_stream(size_t bytes, cudaStream_t stream);
void raw_delete(void *pointer), emptyCache(), recordStream(const DataPtr &pointer, CUDAStream stream);
} // namespace CUDACachingAllocator
} // namespace c10::cuda
