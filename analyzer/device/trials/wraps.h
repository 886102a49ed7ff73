// Finds run-time sizes for which a kernel's 32-bit offset into a buffer overflows.
#pragma once

#include "analyzer/device/trials/probe.h"
#include "analyzer/eval/inputs.h"

typedef struct {
    int64_t number;
    Inputs sizes; // That it depends on, with the values that gave the number.
} Factor;

typedef struct {
    const Region *buffer;
    Factor of_block, of_size;
    bool is_signed;
    const LaunchFact *first_run;
} WrapQuestion;

// Must follow the launch's run at once, while the sizes have their bits.
WrapQuestion wrap_question(const Probe *probe, const Effects *effects, const IndexProduct *index);

// NULL unless a block was run in which the offset overflowed. The facts' arena owns it. Leaves values tried.
Hazard *find_wrap(const Probe *probe, const WrapQuestion *question);

// Of Scalar: the launch's shape, and then the numbers among its arguments.
enum { SHAPE_NUMBERS = 6 };
GArray *launch_numbers(const HostView *host, const Launch *launch);
