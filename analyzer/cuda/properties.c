#include "analyzer/cuda/properties.h"

#include "analyzer/cuda/limits.h"

#include <glib.h>

static const GpuProperty PROPERTIES[] = {
    {"multiProcessorCount", .attribute = 16, .usual = 132, .least = 2, .most = 188, .step = 1},
    {"maxThreadsPerMultiProcessor", .attribute = 39, .usual = 2048, .least = 1024, .most = 2048, .step = 512},
    {"maxThreadsPerBlock", .attribute = 1, .usual = MAX_BLOCK_THREADS},
    {"maxThreadsDim", .index = 0, .attribute = 2, .usual = MAX_BLOCK_THREADS},
    {"maxThreadsDim", .index = 1, .attribute = 3, .usual = MAX_BLOCK_THREADS},
    {"maxThreadsDim", .index = 2, .attribute = 4, .usual = MAX_BLOCK_Z},
    {"maxGridSize", .index = 0, .attribute = 5, .usual = MAX_GRID_X},
    {"maxGridSize", .index = 1, .attribute = 6, .usual = MAX_GRID_YZ},
    {"maxGridSize", .index = 2, .attribute = 7, .usual = MAX_GRID_YZ},
    {"sharedMemPerBlock", .attribute = 8, .usual = DEFAULT_SHARED_BYTES},
    {"totalConstMem", .attribute = 9, .usual = 65536},
    {"warpSize", .attribute = 10, .usual = WARP_LANES},
};

const GpuProperty *property_of_field(const char *field, int64_t index) {
    for (size_t i = 0; i < G_N_ELEMENTS(PROPERTIES); i++)
        if (g_strcmp0(PROPERTIES[i].field, field) == 0 && PROPERTIES[i].index == index) return &PROPERTIES[i];
    return NULL;
}

const GpuProperty *property_of_attribute(int64_t attribute) {
    for (size_t i = 0; i < G_N_ELEMENTS(PROPERTIES); i++)
        if (PROPERTIES[i].attribute == attribute) return &PROPERTIES[i];
    return NULL;
}

int property_position(const GpuProperty *property) {
    return (int)(property - PROPERTIES);
}
