// Which statements have run, which haven't, and what kept the runs from those.
#pragma once

#include "analyzer/coverage/ledger.h"
#include "analyzer/ir/query.h"

typedef enum {
    REACH_NONE = 0,
    REACH_RAN = 1 << 0,
    // A condition might go the other way:
    REACH_BY_CHOICE = 1 << 1, // with an unknown decided otherwise,
    REACH_BY_SIZE = 1 << 2,   // with other run-time sizes,
    REACH_BY_BLOCK = 1 << 3,  // in another block,
    REACH_BY_ROUND = 1 << 4,  // in a round that was skipped,
    REACH_BY_THREAD = 1 << 5, // in a thread that a block of this shape lacks,
    REACH_BY_HOST = 1 << 6,   // or on another path through the host code.
    // A run ended in the statement.
    REACH_TRAPPED = 1 << 7,
    REACH_EXHAUSTED = 1 << 8,
    REACH_LOST_JUMP = 1 << 9,
} ReachFlag;

typedef struct {
    GHashTable *flags; // Of ReachFlag, by node.
    GPtrArray *asked;  // The statements on the line that --why names; NULL for none.
    bool ran_asked;    // Since reach_begin_run.
} Reach;

Reach *reach_new(void);
void reach_free(Reach *reach);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reach, reach_free)

// Has the reach watch for the statements of `functions` that the ledger asks about.
void reach_ask(Reach *reach, const GPtrArray *functions, const Ledger *ledger);
static inline void reach_begin_run(Reach *reach) {
    reach->ran_asked = false;
}

void reach_note(Reach *reach, const IrNode *node, unsigned flags);
unsigned reach_flags(const Reach *reach, const IrNode *node);

// Statements in a row that didn't run.
typedef struct {
    IrNode *const *statements;
    uint32_t count;
    const IrNode *parent;   // The branch that they are a side of, or NULL.
    const IrNode *before;   // The statement that ran last before them in their block, or NULL.
    bool follows_lost_jump; // Their function has a `goto` that was not followed.
} Missed;

// Whether a statement that didn't run is worth a word.
typedef bool (*NeedsRun)(const IrNode *statement, void *context);

// Of Missed: what didn't run in those of `functions` that were entered.
GArray *reach_missed(const Reach *reach, const GPtrArray *functions, NeedsRun needs_run, void *context);

// Visits each node of the branches and conditions that kept the runs away.
void missed_walk_tests(const Reach *reach, const Missed *missed, IrVisitor visit, void *context);

// The union of their flags, but for REACH_RAN. With none, the statements are dead.
unsigned missed_flags(const Reach *reach, const Missed *missed);

// Records a gap for the statements, and for each function that they call and that never ran.
void missed_record(const Reach *reach, const Missed *missed, Ledger *ledger, GapReason reason,
                   const IrFunction *kernel, const char *detail);

// Records which statements of `functions` ran, which were folded away, and what the IR lost in those that
// ran.
void reach_record(const Reach *reach, const GPtrArray *functions, Ledger *ledger, const IrFunction *kernel);
