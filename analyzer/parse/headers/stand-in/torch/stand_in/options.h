// Devices, layouts, memory and the options from which a tensor is made.
#pragma once
#include "containers.h"
#include "scalar_types.h"

namespace c10 {
enum class DeviceType : int8_t {
    CPU,
    CUDA,
    HIP = 6,
    XPU = 12,
    MPS,
    Meta,
    PrivateUse1 = 20,
    COMPILE_TIME_MAX_DEVICE_TYPES
};
enum class Layout : int8_t { Strided, Sparse, SparseCsr };
enum class MemoryFormat : int8_t { Contiguous, Preserve, ChannelsLast, ChannelsLast3d };
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA, kHIP = DeviceType::HIP,
                     kXPU = DeviceType::XPU, kMPS = DeviceType::MPS, kMeta = DeviceType::Meta;
constexpr Layout kStrided = Layout::Strided, kSparse = Layout::Sparse, kSparseCsr = Layout::SparseCsr;
using DeviceIndex = int8_t;

struct Device {
    using Type = DeviceType;
    Device(DeviceType type, DeviceIndex index = -1);
    Device(const std::string &name);
    DeviceIndex index() const;
    DeviceType type() const;
    bool is_cuda() const, is_cpu() const, is_meta() const, has_index() const;
    bool operator==(const Device &other) const, operator!=(const Device &other) const;
    std::string str() const;
};
std::ostream &operator<<(std::ostream &stream, const Device &device);
std::ostream &operator<<(std::ostream &stream, DeviceType type);
std::string DeviceTypeName(DeviceType type, bool lower_case = false);

struct TensorOptions {
    TensorOptions();
    TensorOptions(ScalarType dtype);
    TensorOptions(caffe2::TypeMeta dtype);
    TensorOptions(Device device);
    TensorOptions(DeviceType device);
    TensorOptions(const char *device);
    TensorOptions(Layout layout);
    TensorOptions(MemoryFormat format);
    TensorOptions dtype(optional<ScalarType> dtype) const, dtype(optional<caffe2::TypeMeta> dtype) const;
    template <class T> TensorOptions &dtype();
    TensorOptions device(optional<Device> device) const, device(DeviceType type, DeviceIndex index) const,
        device(const char *name) const, device_index(DeviceIndex index) const;
    TensorOptions layout(optional<Layout> layout) const, requires_grad(optional<bool> wanted) const,
        pinned_memory(optional<bool> wanted) const, memory_format(optional<MemoryFormat> format) const;
    caffe2::TypeMeta dtype() const;
    Device device() const;
    Layout layout() const;
};
TensorOptions dtype(ScalarType dtype), dtype(caffe2::TypeMeta dtype), device(Device device),
    layout(Layout layout), requires_grad(bool wanted = true), memory_format(MemoryFormat format);
template <class T> TensorOptions dtype();
std::ostream &operator<<(std::ostream &stream, const TensorOptions &options);
std::ostream &operator<<(std::ostream &stream, Layout layout);
std::ostream &operator<<(std::ostream &stream, MemoryFormat format);

struct DeviceGuard {
    explicit DeviceGuard(Device device);
    ~DeviceGuard();
    void reset_device(Device device), set_index(DeviceIndex index);
};
struct OptionalDeviceGuard {
    OptionalDeviceGuard();
    explicit OptionalDeviceGuard(Device device);
    explicit OptionalDeviceGuard(optional<Device> device);
    ~OptionalDeviceGuard();
    void reset_device(Device device);
};

struct DataPtr {
    void *get() const, *mutable_get();
    void clear();
    explicit operator bool() const;
};
struct Allocator {
    DataPtr allocate(size_t bytes);
    void *raw_allocate(size_t bytes), raw_deallocate(void *pointer);
};
struct Storage {
    size_t nbytes() const;
    const void *data() const;
    void *mutable_data() const;
    const DataPtr &data_ptr() const;
};
} // namespace c10
