// Runs a launch, and tells the host what it did to memory.
#pragma once

#include "analyzer/device/trials/probe.h"

typedef struct Device Device;

Device *device_new(IrProgram *program, KernelFacts *facts);
void device_free(Device *device);

// The effects belong to the device. A launch with no place stands for one that is out of sight.
const Effects *device_launch(Device *device, const HostView *host, const Launch *launch);

// For further questions about a launch that device_launch has been given.
Probe device_probe(Device *device, const HostView *host, const Launch *launch);

// Whether the kernel is one of those instantiations of its template that the budget has room for.
bool device_admits(Device *device, IrFunction *kernel);
