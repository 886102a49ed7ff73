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

// In the order in which they are proved; each rests on those before it.
typedef enum { PROPERTY_BOUNDS, PROPERTY_BARRIERS, PROPERTY_RACES, PROPERTY_COUNT } Property;

typedef struct {
    const IrFunction *kernel; // Its pattern.
    char *text;
    Property property; // Whose proof has a contract that says it better; PROPERTY_COUNT for none.
} Premise;

typedef struct {
    const IrFunction *kernel; // Its pattern.
    Property reached;         // The first that is not proved; PROPERTY_COUNT if all are.
    GPtrArray *contract;      // Phrases, for what the proofs assume.
    char *obstacle;           // Why that property is not proved; NULL if all are.
    SourceRange range;        // Of the obstacle.
} Proof;

typedef struct {
    SourceRange asked; // The line that --why names, if it has a file.
    GArray *gaps;      // Of Gap: one for each reason, place and kernel.
    GArray *premises;  // Of Premise.
    GArray *proofs;    // Of Proof.
    GPtrArray *explanations;
    GHashTable *known; // A hash of each of the above.
    GHashTable *ran;   // The lines of each file on which a statement that ran starts.
} Ledger;

Ledger *ledger_new(SourceRange asked);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

void ledger_gap(Ledger *ledger, GapReason reason, const IrFunction *kernel, SourceRange range,
                const char *format, ...) G_GNUC_PRINTF(5, 6);
void ledger_assume_for(Ledger *ledger, Property property, const IrFunction *kernel, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
#define ledger_assume(ledger, ...) ledger_assume_for(ledger, PROPERTY_COUNT, __VA_ARGS__)
// Takes over what the proof holds.
void ledger_add_proof(Ledger *ledger, Proof proof);

bool ledger_asks_about(const Ledger *ledger, SourceRange range);
void ledger_explain(Ledger *ledger, const char *format, ...) G_GNUC_PRINTF(2, 3);

void ledger_note_ran(Ledger *ledger, SourceRange statement);
// Whether a statement that starts inside `range` has run, in any kernel or instantiation.
bool ledger_has_run(const Ledger *ledger, SourceRange range);

// Copies the gaps, premises and explanations.
void ledger_merge(Ledger *ledger, const Ledger *other);

const char *property_name(Property property);
const char *gap_reason_name(GapReason reason);
bool gap_reason_counts(GapReason reason);
char *gap_message(GapReason reason, const char *detail); // The caller frees it.
