// What the analysis passed over, what it assumed, and what it has to say about the line that --why names.
#pragma once

#include "analyzer/ir/ir.h"

typedef enum {
#define GAP(id, name, counts, remedy) GAP_##id,
#include "analyzer/coverage/gaps.def"
#undef GAP
} GapReason;

typedef struct {
    GapReason reason;
    SourceRange range;
    const IrFunction *kernel; // Its pattern; NULL for host code.
    char *detail;
} Gap;

typedef struct {
    const IrFunction *kernel; // Its pattern.
    char *text;
} Premise;

typedef struct {
    SourceRange asked; // The line that --why names, if it has a file.
    GArray *gaps;      // Of Gap: one for each reason, place and kernel.
    GArray *premises;  // Of Premise.
    GPtrArray *explanations;
    GHashTable *known; // A hash of each of the above.
    GHashTable *ran;   // The lines of each file on which a statement that ran starts.
} Ledger;

Ledger *ledger_new(SourceRange asked);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

void ledger_gap(Ledger *ledger, GapReason reason, const IrFunction *kernel, SourceRange range,
                const char *format, ...) G_GNUC_PRINTF(5, 6);
void ledger_assume(Ledger *ledger, const IrFunction *kernel, const char *format, ...) G_GNUC_PRINTF(3, 4);

bool ledger_asks_about(const Ledger *ledger, SourceRange range);
void ledger_explain(Ledger *ledger, const char *format, ...) G_GNUC_PRINTF(2, 3);

void ledger_note_ran(Ledger *ledger, SourceRange statement);
// Whether a statement that starts inside `range` has run, in any kernel or instantiation.
bool ledger_has_run(const Ledger *ledger, SourceRange range);

// Copies the gaps, premises and explanations.
void ledger_merge(Ledger *ledger, const Ledger *other);

const char *gap_reason_name(GapReason reason);
bool gap_reason_counts(GapReason reason);
char *gap_message(GapReason reason, const char *detail); // The caller frees it.
