// C's arithmetic on scalars.
#pragma once

#include "analyzer/eval/scalar.h"

// `type` is the operands'.
Scalar scalar_binary(IrOperator op, const IrType *type, const Scalar *left, const Scalar *right);
Scalar scalar_unary(IrOperator op, const IrType *from, const IrType *to, const Scalar *operand);

// A value that is one of the two.
Scalar scalar_either(const Scalar *a, const Scalar *b, uint64_t salt, unsigned marks);

// Whether an integer type can hold `number`.
bool type_holds(const IrType *type, int64_t number);
