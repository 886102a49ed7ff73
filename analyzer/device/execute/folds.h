// Reductions and scans over some of a block's lanes.
#pragma once

#include "analyzer/eval/machine.h"

typedef enum { FOLD_TOTAL, FOLD_INCLUSIVE, FOLD_EXCLUSIVE } FoldKind;

typedef struct {
    FoldKind kind;
    const IrType *type; // NULL if the operation isn't known.
    IrOperator op;
} Fold;

// Finds the operation in the name of a function or a functor, as in `__reduce_min_sync` or `cg::plus<int>`.
Fold fold_named(FoldKind kind, const char *name, const IrType *type);

// Sets the result of each lane that is listed. Unless `is_whole`, other lanes may be the ones that take part.
void fold_lanes(Fold fold, const uint16_t *lanes, uint32_t count, bool is_whole, const Value *value,
                Scalar *results);
