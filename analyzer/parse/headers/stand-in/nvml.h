// The most used queries of NVML, whose header is a package of its own in most installs of the toolkit.
#pragma once
#ifdef __cplusplus
extern "C" {
#endif

typedef enum nvmlReturn_enum {
    NVML_SUCCESS,
    NVML_ERROR_UNINITIALIZED,
    NVML_ERROR_INVALID_ARGUMENT,
    NVML_ERROR_NOT_SUPPORTED,
    NVML_ERROR_NO_PERMISSION,
    NVML_ERROR_ALREADY_INITIALIZED,
    NVML_ERROR_NOT_FOUND,
    NVML_ERROR_INSUFFICIENT_SIZE,
    NVML_ERROR_UNKNOWN = 999
} nvmlReturn_t;
typedef enum { NVML_CLOCK_GRAPHICS, NVML_CLOCK_SM, NVML_CLOCK_MEM, NVML_CLOCK_VIDEO } nvmlClockType_t;
typedef enum { NVML_TEMPERATURE_GPU } nvmlTemperatureSensors_t;
typedef struct nvmlDevice_st *nvmlDevice_t;
typedef struct {
    unsigned long long total, free, used;
} nvmlMemory_t;
typedef struct {
    unsigned gpu, memory;
} nvmlUtilization_t;

#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_UUID_BUFFER_SIZE 80
#define NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE 32
#define NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE 80

const char *nvmlErrorString(nvmlReturn_t);
nvmlReturn_t nvmlInit(void), nvmlInit_v2(void), nvmlShutdown(void),
    nvmlSystemGetDriverVersion(char *, unsigned), nvmlDeviceGetCount(unsigned *),
    nvmlDeviceGetHandleByIndex(unsigned, nvmlDevice_t *),
    nvmlDeviceGetHandleByIndex_v2(unsigned, nvmlDevice_t *),
    nvmlDeviceGetHandleByUUID(const char *, nvmlDevice_t *),
    nvmlDeviceGetHandleByPciBusId(const char *, nvmlDevice_t *),
    nvmlDeviceGetName(nvmlDevice_t, char *, unsigned), nvmlDeviceGetUUID(nvmlDevice_t, char *, unsigned),
    nvmlDeviceGetMemoryInfo(nvmlDevice_t, nvmlMemory_t *),
    nvmlDeviceGetUtilizationRates(nvmlDevice_t, nvmlUtilization_t *),
    nvmlDeviceGetClockInfo(nvmlDevice_t, nvmlClockType_t, unsigned *),
    nvmlDeviceGetMaxClockInfo(nvmlDevice_t, nvmlClockType_t, unsigned *),
    nvmlDeviceGetTemperature(nvmlDevice_t, nvmlTemperatureSensors_t, unsigned *),
    nvmlDeviceGetPowerUsage(nvmlDevice_t, unsigned *),
    nvmlDeviceGetPowerManagementLimit(nvmlDevice_t, unsigned *),
    nvmlDeviceGetTotalEnergyConsumption(nvmlDevice_t, unsigned long long *),
    nvmlDeviceGetFanSpeed(nvmlDevice_t, unsigned *),
    nvmlDeviceGetCpuAffinity(nvmlDevice_t, unsigned, unsigned long *), nvmlDeviceSetCpuAffinity(nvmlDevice_t);

#ifdef __cplusplus
}
#endif
