// What rules that come in pairs have in common.
#pragma once

#include "rules/support/report.h"

void report_host_variables(Report *report, bool in_launch);
void report_races(Report *report, bool in_shared_memory);

// The bytes that a device allocation needs at once, and whether the heap is known to be smaller.
int64_t heap_bytes_needed(const HeapUse *use);
bool heap_is_exceeded(const HeapUse *use);
const char *say_heap_demand(Report *report, const HeapUse *use);
void describe_heap_use(Report *report, Finding *finding, const Hazard *hazard);

// Adds the access and the witness of an overrun of dynamic shared memory.
void describe_dynamic_overrun(Report *report, Finding *finding, const Hazard *hazard);
// The byte count to write at the launch; `is_certain` if it is right for every way of getting there.
const char *say_needed_bytes(Report *report, const Hazard *hazard, bool *is_certain);

// Whether a kernel's overrun is better blamed on the size of the allocation than on the access.
bool blames_allocation(const Hazard *hazard);

// Whether the host names a __device__ or __constant__ variable as if it were its own.
bool misuses_symbol(const BufferUse *use);

// Replaces the name of the function that `call` calls, if it is written there.
void fix_call_name(Report *report, Finding *finding, const IrNode *call, const char *name);
