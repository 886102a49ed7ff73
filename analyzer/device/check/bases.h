// The pointer that an access starts from, which may be known where the index is not.
#pragma once

#include "analyzer/device/execute/execution.h"

typedef struct {
    const IrVariable *variable; // The local that holds it, or NULL if there is none.
    const Value *value;         // NULL if the variable holds nothing.
    uint64_t steps; // The bitwise or of the sizes that are added to it, or multiples of which are.
} Base;

Base base_of(const Machine *machine, const AccessEvent *access);
