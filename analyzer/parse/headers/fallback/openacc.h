// GCC brings its own openacc.h, so nvcc finds one where clang has none.
#pragma once
#include <stddef.h>
#ifdef __cplusplus
extern "C" {
#endif
typedef enum {
    acc_device_none,
    acc_device_default,
    acc_device_host,
    acc_device_not_host = 4,
    acc_device_nvidia
} acc_device_t;
enum { acc_async_noval = -1, acc_async_sync = -2 };
int acc_get_num_devices(acc_device_t), acc_get_device_num(acc_device_t), acc_is_present(void *, size_t),
    acc_async_test(int), acc_set_cuda_stream(int, void *);
void acc_init(acc_device_t), acc_shutdown(acc_device_t), acc_set_device_num(int, acc_device_t), acc_wait(int),
    acc_wait_all(void), acc_free(void *), acc_map_data(void *, void *, size_t), acc_unmap_data(void *);
void *acc_malloc(size_t), *acc_deviceptr(void *), *acc_hostptr(void *), *acc_get_cuda_stream(int);
#ifdef __cplusplus
}
#endif
