// What a proof assumes of a launch. A clause speaks only of quantities that are the same for all threads, so
// it can't exclude a thread or an access. It is admitted only if no launch in sight is seen to break it, and
// if some example meets it together with all the others.
#pragma once

#include "analyzer/solve/terms/quantities.h"

typedef enum {
    CLAUSE_RELATION, // Between sizes, the block and the grid.
    CLAUSE_FITS,     // Some arithmetic doesn't overflow.
    CLAUSE_EXTENT,   // A buffer is large enough.
} ClauseKind;

typedef struct {
    ClauseKind kind;
    const Term *lesser, *greater;
} Clause;

typedef struct {
    Terms *terms;
    uint32_t launch_count;
    GArray *clauses;
    GPtrArray *quantities;  // Their variables.
    GPtrArray *phrases;     // What else is assumed, in words.
    unsigned examples;      // A bit for each that meets every clause.
    const Term *relations;  // Those clauses, as one condition.
    const Clause *breached; // The last that a launch in sight broke, or NULL.
} Contract;

typedef struct {
    guint clause_count;
    unsigned examples;
    const Term *relations;
} ContractMark;

Contract *contract_new(Terms *terms, uint32_t launch_count);
void contract_free(Contract *contract);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contract, contract_free)

const Term *contract_quantity(Contract *contract, Quantity draft, Wide low, Wide high);
void contract_say(Contract *contract, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Adds that `lesser <= greater`, if that is admitted. The contract and either term may be NULL.
bool contract_assume(Contract *contract, ClauseKind kind, const Term *lesser, const Term *greater);

ContractMark contract_mark(const Contract *contract);
void contract_take_back(Contract *contract, ContractMark mark);

// wording.c
// Appends a phrase for each thing that is assumed, such as "at least n floats in 'out'". `phrases` owns them.
void contract_describe(Contract *contract, GPtrArray *phrases);
char *clause_text(Terms *terms, const Clause *clause);
