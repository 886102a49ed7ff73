// Barriers in shared memory, whose arrivals and waits are apart: mbarrier, cuda::barrier, and the stages of a
// block's cuda::pipeline. Each phase orders those that arrive in it before those that wait for it.
#pragma once

#include "analyzer/device/execute/execution.h"

typedef struct Gate Gate;

// One phase of one barrier.
typedef struct {
    const Gate *gate; // NULL if the barrier isn't followed.
    uint32_t number;
} Phase;

typedef enum {
    PHASE_SEEN,   // The lane has waited for it, or has met a thread that did.
    PHASE_UNSEEN, // It hasn't.
    PHASE_SHORT,  // It was told to expect fewer bytes than its copies bring.
    PHASE_AHEAD,  // The lane has waited on the barrier, and its branch is not in step with the others.
} PhaseView;

void mbarrier_init(Execution *execution, const IrNode *node, Value address, Value count);
void mbarrier_expect(Execution *execution, const IrNode *node, Value address, Value bytes);
void mbarrier_arrive(Execution *execution, const IrNode *node, Value address, Value count, bool drops);

// With no `parity`, for the phase that the lane last arrived in.
void mbarrier_wait(Execution *execution, const IrNode *node, Value address, const Value *parity);
void mbarrier_arrive_and_wait(Execution *execution, const IrNode *node, Value address);

// The phase that the active lanes' copies now join. `bytes`, if not NULL, count against those expected.
Phase mbarrier_join(Execution *execution, const IrNode *node, Scalar address, const Value *bytes);

// A pipeline has a phase for each stage that is committed, and one for each that is released.
typedef enum { STAGE_ACQUIRE, STAGE_COMMIT, STAGE_WAIT, STAGE_RELEASE } StageStep;
void stages_init(Execution *execution, Scalar state, int64_t stages);
Phase stages_step(Execution *execution, const IrNode *node, Scalar state, StageStep step);

PhaseView phase_view(const Execution *execution, Phase phase, uint32_t lane);

// Grows whenever the block's threads may have told each other something.
uint64_t meetings_so_far(const Execution *execution);

// When a barrier that isn't followed was last used, as the time of an access.
uint32_t phases_lost_at(const Execution *execution);

void phases_note_skip(Execution *execution, const Skip *skip);
void phases_end(Execution *execution);
