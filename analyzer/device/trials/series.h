// A launch is tried with one block shape, or with several if that is open. Each gets a series of runs.
#pragma once

#include "analyzer/device/execute/execution.h"
#include "analyzer/device/triage/triage.h"

typedef struct Bench Bench;

// The launch that is being tried.
struct Bench {
    IrProgram *program;
    KernelFacts *facts;
    const HostView *host;
    const Launch *launch;
    const KernelProfile *profile;
    const Bench *parent;    // For a launch from device code.
    const GPtrArray *tried; // The symbols that were given bits; NULL for such a launch.
    int64_t started_at;     // The file's steps before it.
    EventHandler on_launch; // Runs a child, given a Parent.
};

enum { MAX_SETTINGS = 6 };

typedef struct {
    Symbol *symbol;
    int64_t value;
    bool is_fixed; // It serves as a flag, and is taken for exact.
} Setting;

// How a run differs from the first.
typedef struct {
    BlockChoice blocks;
    bool names_block; // The second block is `block`, and not the last.
    int64_t block[3];
    int64_t first_block[3];
    Setting settings[MAX_SETTINGS];
    uint32_t setting_count;
    bool is_suggested; // The blocks that are named exist only with the sizes that make the grid.
    bool has_sought_sizes;
    bool reshapes_block; // The block follows the settings.
    bool tries_flag;     // The one size that was sought is only ever tested for equality.
    bool is_open;        // With the tried sizes unknown,
    bool opens_block;    // and the block's index too.
    Samples *samples;    // Values for the data; may be NULL.
    bool is_ragged;      // The settings leave the last block short.
    bool is_at_limit;    // As in Trial.
    bool is_replay;      // Of a hazard that is known, so its children needn't run.
} Setup;

typedef struct {
    const Bench *bench;
    Scalar block[3];
    uint32_t block_sizes;
    Amount grid[3]; // In the first run.
    Reach *reach;
    GHashTable *distances; // See distances.h.
    GHashTable *skips;     // Of Skip: for each loop, the rounds that any run left out.
    GPtrArray *hazards;
    Effects *effects; // Of the first run.
    Ledger *ledger;
    ShapeFit fit;           // Likewise.
    bool is_finished;       // Likewise.
    bool needs_own_buffers; // It met an overrun, excused or not, or launched a child.
    bool has_spent_search;
} Series;

// The run that a child is launched from.
typedef struct {
    Series *series;
    Execution *execution;
    GPtrArray *hazards;
} Parent;

Series *series_new(const Bench *bench, const Scalar block[3]);
void series_free(Series *series);

static inline int64_t bench_steps(const Bench *bench) {
    return bench->facts->steps - bench->started_at;
}

bool block_is_valid(const Scalar block[3]);
bool hazards_hold(const GPtrArray *hazards, const Hazard *hazard);

// Whether lines that have run may be run again.
static inline bool series_is_worth_a_look(const Series *series) {
    return !series->hazards->len &&
           bench_steps(series->bench) < series->bench->facts->budgets.variation_steps;
}
