// A candidate is a hazard as a checker saw it, with the evidence that triage needs to judge it.
#pragma once

#include "analyzer/device/execute/execution.h"

typedef enum {
    CANDIDATE_OVERRUN,
    CANDIDATE_NO_STORAGE, // An access to dynamic shared memory of 0 bytes.
    CANDIDATE_CONFLICT,
    CANDIDATE_ALIAS,
    CANDIDATE_UNWRITTEN,
    CANDIDATE_BARRIER,
    CANDIDATE_WARP,
    CANDIDATE_OVERFLOW,
    CANDIDATE_MISALIGNED,
    CANDIDATE_NULL,
    CANDIDATE_COLLECTIVE,
    CANDIDATE_OUTSIDER, // A conflict with a party that is not among the launch's threads.
    CANDIDATE_UNWAITED,
    CANDIDATE_PEER,
    CANDIDATE_CHILD,
} CandidateKind;

typedef struct {
    Scalar address;
    uint32_t sizes;     // The tried sizes that lead to this address.
    bool is_per_block;  // In shared or local memory, at an index that doesn't depend on blockIdx.
    bool is_inevitable; // Whichever thread gets here overruns, in whichever round.
} OverrunEvidence;

typedef enum {
    ORDER_NONE,
    ORDER_UNFENCED, // A signal and a wait lie between, without the fences that they need.
    ORDER_POSSIBLE,
    ORDER_IN_PRACTICE, // A fence that the memory model asks for is missing, where no GPU needs it.
    ORDER_SURE,
} Ordering;

typedef struct {
    uint32_t earlier, later;                 // The times of the two instructions.
    uint32_t meetings;                       // The most lanes of one instruction that met the other.
    uint32_t met_at, met_lane, meetings_now; // The count for the latest.
    bool may_be_same_value;                  // Two stores of values that are unknown.
    bool raises_flag;                        // The store is of a constant, under a guard on data.
    bool loses_update;   // On sample data, each read the word before it wrote, and one may undo the other.
    bool maybe_barrier;  // Both threads passed something between the two that may be a barrier.
    bool is_out_of_step; // They have not passed the same barriers.
    bool fenced;         // The writer passed a fence before its store.
    Ordering ordering;   // The weakest among the meetings that were judged.
    bool is_reversed;    // It puts the later access first.
    uint32_t number;     // Counts the run's conflicts.
} ConflictEvidence;

typedef struct {
    Scalar address;
    unsigned unseen;  // Of UnseenCause: what may have written the array before.
    bool is_parted;   // The writers may be in a branch that is yet to run.
    bool was_written; // Some other part of the array was.
    bool is_update;
} UnwrittenEvidence;

typedef struct Excuse Excuse;

typedef struct {
    CandidateKind kind;
    Hazard hazard;
    Doubt doubt;
    union {
        OverrunEvidence overrun;
        ConflictEvidence conflict;
        UnwrittenEvidence unwritten;
        Scalar pointer;          // Of an access through null: what its address starts from.
        bool may_be_apart;       // Of a copy, or of two blocks of a cluster.
        bool follows_divergence; // Of a barrier.
        bool is_met_elsewhere;   // Of a shuffle: the other side of a branch makes the same call.
    };
    const Excuse *excuse; // Set by triage.
} Candidate;

// Whether each lies behind a test of its own on its thread's data, so that the one may rule out the other.
static inline bool are_guarded_apart(const Instruction *first, const Instruction *second) {
    return first->data_branch && second->data_branch && first->data_branch != second->data_branch;
}

// Whether something out of sight may have written the word.
static inline bool unwritten_is_explained(const UnwrittenEvidence *evidence) {
    return evidence->unseen || evidence->is_parted;
}

// Whether a guard that is unknown, or that rests on a tried size, may keep the lanes from the word.
static inline bool unwritten_is_guarded(const Candidate *read) {
    const Doubt *doubt = &read->doubt;
    const bool is_late = read->hazard.first.round > 1;
    const bool is_limited = doubt->limiting_sizes && (read->hazard.place.node->kind != IR_UPDATE || is_late);
    return read->unwritten.address.marks & MARK_GUESS ||
           (doubt->may_be_few && (doubt->forked || is_limited)) || (doubt->guessed && is_late);
}

typedef struct {
    GPtrArray *all;
    GHashTable *by_key;
} Candidates;

void candidates_init(Candidates *candidates);
void candidates_clear(Candidates *candidates);

// A key stands for the places and the evidence, so that one candidate which is excused hides no other.
static inline Candidate *candidates_find(const Candidates *candidates, CandidateKind kind, uint64_t key) {
    return g_hash_table_lookup(candidates->by_key, hash_key(hash_mix(key, kind)));
}
Candidate *candidates_add(Candidates *candidates, uint64_t key, const Candidate *candidate);

// A candidate at `node`, as certain as it is that the running lanes get there.
Candidate candidate_here(const Execution *execution, CandidateKind kind, HazardKind hazard,
                         const IrNode *node);

// A hash of what a doubt says, for a key.
uint64_t doubt_hash(const Doubt *doubt);
