// How far the analysis got: the kernels and gaps in the workers' answers, under the names that are shown.
// A kernel that several files include is one kernel. What the settings exclude is left out.
#pragma once

#include "analyzer/coverage/ledger.h"
#include "driver/plan/plan.h"

// Of the statuses that several files give one kernel, the greatest holds.
typedef enum { KERNEL_SKIPPED, KERNEL_CHECKED, KERNEL_PARTIAL, KERNEL_STATUS_COUNT } KernelStatus;

// The texts of both belong to the jobs, and their ranges have no columns.
typedef struct {
    SourceRange range;
    const char *name;
    KernelStatus status;
    bool is_from_complete_file;
    json_t *proved, *assumes; // Arrays of strings.
    json_t *contract;         // Those of `assumes` that the proofs rest on.
    json_t *occupancy;        // A phrase for each block that it is launched with.
    SourceRange obstacle_range;
    const char *obstacle; // Why the next property is not proved; NULL if all are, or if the kernel never ran.
} CoveredKernel;

typedef struct {
    SourceRange range;
    const char *kernel; // NULL for host code.
    const char *reason, *message;
} CoverageGap;

typedef struct {
    GPtrArray *kernels; // Of CoveredKernel *, by place.
    GPtrArray *gaps;    // Of CoverageGap *, by place.
} Coverage;

// `inputs` is of Input *. A header has only its own share of what its includers hold.
Coverage *coverage_of_inputs(Sources *sources, const GPtrArray *inputs);
Coverage *coverage_of_input(Sources *sources, const Input *input);
Coverage *coverage_of_job(Sources *sources, const Job *job);
void coverage_free(Coverage *coverage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Coverage, coverage_free)

const char *kernel_status_name(KernelStatus status);

bool array_holds(const json_t *array, const json_t *value);

// The first property that is not proved; PROPERTY_COUNT if all are.
Property kernel_unproved(const CoveredKernel *kernel);

// False for code that is dead or that the preprocessor drops, which is listed but has nothing to check.
bool gap_counts(const CoverageGap *gap);

// Below, `place` has a name that is shown.
bool range_holds_line(SourceRange range, SourceRange place);
bool coverage_has_gap_at(const Coverage *coverage, SourceRange place);

// Whether the preprocessor dropped the line in this job.
bool job_drops_line(Sources *sources, const Job *job, SourceRange place);
