// The variables that a contract can name, with the values that the launches in sight gave them.
#pragma once

#include "analyzer/device/facts.h"
#include "analyzer/solve/terms/terms.h"

typedef enum {
    QUANTITY_SIZE,   // An argument, a field of one, or a global.
    QUANTITY_GRID,   // An axis of the grid,
    QUANTITY_BLOCK,  // or of the block.
    QUANTITY_EXTENT, // The bytes in a buffer.
    QUANTITY_DATA,   // The greatest value in a buffer.
} QuantityKind;

// An example gives every quantity a value. One in which all clauses hold shows that a contract can be met.
enum { EXAMPLE_FILLS = 3, EXAMPLE_LAUNCHES = 3, EXAMPLE_COUNT = EXAMPLE_FILLS * EXAMPLE_LAUNCHES };

struct Quantity {
    QuantityKind kind;
    const char *name;
    const Term *variable;
    const Amount *seen; // One for each launch in sight; NULL if nothing is known.
    Wide examples[EXAMPLE_COUNT];
    const IrType *element; // A size's type, or that of an extent's elements; NULL for dynamic shared memory.
};

const Term *quantity_new(Terms *terms, Quantity draft, uint32_t launch_count, Wide low, Wide high);

// Which values the quantities take: those of an example, or those that were seen in a launch.
typedef struct {
    bool is_launch;
    uint32_t number;
} Valuation;

// False if the term holds anything but quantities.
bool term_evaluate(Terms *terms, const Term *term, Valuation valuation, Wide *value);

// Which of two bounds is the tighter in the first example, or else the shorter.
bool is_usually_less(Terms *terms, const Term *a, const Term *b);
