// Code that is right, but slower than it need be. It is looked for only when the user asks.
#pragma once

#include "analyzer/cuda/traffic.h"
#include "analyzer/device/facts.h"

typedef enum {
    ADVICE_SECTORS,    // traffic
    ADVICE_BANKS,      // traffic
    ADVICE_FEW_BLOCKS, // rounds
    ADVICE_DOUBLE,     // widening
    // Each of these is made in every round of `loop`.
    ADVICE_ALLOCATION,
    ADVICE_WAIT,
    ADVICE_TINY_COPY, // bytes
} AdviceKind;

typedef struct {
    WarpRequest request; // The first warp's that was so costly.
    RequestCost cost;
    Access access;
    Buffer buffer;
    const IrFunction *function;
    uint32_t sizes;       // The tried sizes that keep its lanes apart.
    bool other_axis_fits; // Threads that differ along y or z would be side by side.
} TrafficAdvice;

typedef struct {
    const IrNode *cause; // A literal or a call.
    int64_t operations;
} Widening;

typedef struct {
    AdviceKind kind;
    Place place;
    const LaunchFact *launch; // For what a run showed.
    const IrNode *loop;
    union {
        TrafficAdvice traffic;
        Widening widening;
        int64_t rounds, bytes;
    };
} Advice;
