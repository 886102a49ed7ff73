// What rules that come in pairs have in common.
#pragma once

#include "rules/support/report.h"
#include "rules/support/written.h"

void report_host_variables(Report *report, bool in_launch);
void report_races(Report *report, bool in_shared_memory);
void report_peers(Report *report);
// Collectives that have too many threads for their storage; or else too few, or storage that is not shared.
void report_collectives(Report *report, bool overruns);

bool heap_is_exceeded(const HeapUse *use);
const char *say_heap_demand(Report *report, const HeapUse *use);
void describe_heap_use(Report *report, Finding *finding, const Hazard *hazard);

// Adds the access and the witness of an overrun of dynamic shared memory.
void describe_dynamic_overrun(Report *report, Finding *finding, const Hazard *hazard);

// Whether a kernel's overrun is better blamed on the size of the allocation than on the access.
bool blames_allocation(const Hazard *hazard);

// Whether the host names a __device__ or __constant__ variable as if it were its own.
bool misuses_symbol(const BufferUse *use);

// Whether the pointer that `call` is given at `position` leads to the same kind of memory as `buffer` in
// every build and for every caller, because the calling function itself sets it once and for all.
bool memory_kind_is_settled(Written *written, const IrNode *call, uint32_t position, const Buffer *buffer);
