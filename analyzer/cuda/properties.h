// What a program can ask about its GPU, from the technical specifications in the CUDA Programming Guide.
#pragma once

#include <stdint.h>

typedef struct {
    const char *field;         // Of cudaDeviceProp.
    int index;                 // In that field, if it is an array.
    int attribute;             // The same as a cudaDeviceAttr.
    int64_t usual;             // An H100's.
    int64_t least, most, step; // Among the GPUs in use; all 0 if each has the usual value.
} GpuProperty;

enum { VARYING_PROPERTIES = 2 };

// Each gives NULL for a property that the table lacks.
const GpuProperty *property_of_field(const char *field, int64_t index);
const GpuProperty *property_of_attribute(int64_t attribute);

// Below VARYING_PROPERTIES for one that differs between GPUs.
int property_position(const GpuProperty *property);
