// The host's run-time sizes: how each unknown follows from them, what the path so far requires of them, and
// one set of values that meets those requirements. The values are found by trying likely ones.
#pragma once

#include "analyzer/eval/scalar.h"

typedef struct Symbols Symbols;

enum { MAX_RANK = 8 };

// A tensor from out of sight.
typedef struct {
    const char *name;
    uint32_t rank; // 0 while it is unknown.
    Scalar extents[MAX_RANK];
    Symbols *symbols;
    bool is_compared; // A check has equated one of its extents with one of a tensor's.
} Dimensions;

// What is known of who picks a symbol's value.
typedef enum {
    SOURCE_UNKNOWN,
    SOURCE_TYPED_IN,   // Parsed from the command line, and seen by no code that is out of sight.
    SOURCE_GIVEN_AWAY, // To code out of sight, which may check it.
    SOURCE_EXTENT,     // One extent of a tensor that Python gives to an exported function.
    SOURCE_GPU,        // A property whose range among real GPUs is known.
} SymbolSource;

typedef struct {
    const IrNode *origin; // Where its value is first read, or NULL for a parameter.
    const char *name;
    const IrType *type;
    uint64_t fingerprint;
    int64_t value;
    uint32_t bit;    // In Scalar.sizes; 0 until it is needed.
    bool is_size;    // Otherwise a flag, an enum or data, which is tried only where the path constrains it.
    bool is_fixed;   // The path leaves it one value.
    bool is_lost;    // The code computed it, from what is no longer known.
    bool is_natural; // It is never negative, as what `rand` gives isn't.
    bool is_stored;  // `name` is that of a variable.
    SymbolSource source;
    uint32_t term;
    uint32_t age;           // How many symbols came before it.
    Dimensions *dimensions; // Of the tensor that it is an extent or a stride of, or NULL.
    bool is_stride;
    bool is_count;      // Of all that tensor's elements, whose extents were not asked for.
    GArray *conditions; // Indices of the conditions that mention it, or NULL.
} Symbol;

// Large enough that loops over tiles run several rounds, and a multiple of every usual block size.
enum { USUAL_SIZE = 4096 };

Symbols *symbols_new(void);
void symbols_free(Symbols *symbols);

// Its value is USUAL_SIZE, unless it has one.
Scalar symbols_add(Symbols *symbols, Symbol symbol, unsigned marks);

// The symbol that a scalar is, but for conversions; or NULL.
Symbol *symbols_leaf(const Symbols *symbols, Scalar scalar);

// Puts `value` in the place of a symbol, in every term and requirement.
void symbols_define(Symbols *symbols, Symbol *symbol, Scalar value);

// The number that the scalar has now. Hands out no bit.
int64_t symbols_number(Symbols *symbols, Scalar scalar);

// Records that `result` is `left op right`, if it is unknown only because of symbols. For an operator with
// one operand, `right` is NULL and `to` is the result's type.
void symbols_derive(Symbols *symbols, Scalar *result, IrOperator op, const IrType *type, const IrType *to,
                    const Scalar *left, const Scalar *right);

// A size goes by the name of the variable that it is read straight into, by the IR_STORE `store`.
void symbols_name(Symbols *symbols, Scalar stored, const IrNode *store);

// How an unknown follows from others. For an operator with one operand, `to` is the result's type.
typedef struct {
    IrOperator op;
    const IrType *type, *to;
    Scalar left, right;
} Derivation;

// False if the scalar, which has a term, is a symbol itself.
bool symbols_derivation(const Symbols *symbols, Scalar scalar, Derivation *derivation);

// One of the path's conditions, by its index in Symbol.conditions.
Scalar symbols_condition(const Symbols *symbols, guint index, bool *truth);

// The scalar under the values now tried.
Scalar symbols_value(Symbols *symbols, Scalar scalar);

// The same if one symbol had another value, whether or not the path allows that.
Scalar symbols_value_at(Symbols *symbols, Scalar scalar, Symbol *symbol, int64_t value);

// The scalar made exact if the path fixes every symbol in it, and otherwise unchanged.
Scalar symbols_settle(Symbols *symbols, Scalar scalar);

// The index in an offset of the form `base + stride * index`.
Scalar symbols_index_in(const Symbols *symbols, Scalar offset, int64_t *base, int64_t *stride);

// Whether the condition holds under the values now tried.
bool symbols_satisfy(Symbols *symbols, Scalar condition, bool truth);

// Adds a requirement, and changes the values to meet it. False, with nothing changed, if none were found.
bool symbols_require(Symbols *symbols, Scalar condition, bool truth);

// Gives a symbol another value, and those that the path equates with it too. False, with nothing changed, if
// the path rules it out.
bool symbols_try(Symbols *symbols, Symbol *symbol, int64_t value);

// Takes the value that a symbol was just given for exact, until that is taken back.
void symbols_fix(Symbols *symbols, Symbol *symbol);

// Gives `value` to each size in `list` that can take it.
void symbols_try_each(Symbols *symbols, const GPtrArray *list, int64_t value);

// Takes back every value given since the last requirement.
void symbols_untry(Symbols *symbols);

// The same for the values given since a mark.
guint symbols_mark(const Symbols *symbols);
void symbols_untry_since(Symbols *symbols, guint mark);

// Appends the symbols that `scalar` divides another size by, or subtracts from one, to `found`; and those
// that it adds to a dividend beside such a one, as the padding in `(width + 2 * pad - window) / stride`.
void symbols_minor_in(Symbols *symbols, Scalar scalar, GPtrArray *found);

// Appends the symbols that `scalar` depends on to `found`, each once.
void symbols_in(Symbols *symbols, Scalar scalar, GPtrArray *found);

// The same for the three extents of a grid or a block.
static inline void symbols_in_shape(Symbols *symbols, const Scalar shape[3], GPtrArray *found) {
    for (int axis = 0; axis < 3; axis++) symbols_in(symbols, shape[axis], found);
}

// Appends the id of each term that `scalar` follows from, and its own, to `found`: operands first, each once.
void symbols_terms_in(Symbols *symbols, Scalar scalar, GArray *found);

// Starts handing out the bits of Scalar.sizes afresh, and returns the symbols that get one, from now on.
const GPtrArray *symbols_reset_bits(Symbols *symbols);

// The bits of Scalar.sizes whose symbols are lost.
uint32_t symbols_lost_bits(const Symbols *symbols);

// Whether `whole` has a tensor's count of elements, which may be the product of the extents in `parts`.
bool symbols_may_multiply_to(const Symbols *symbols, uint32_t parts, uint32_t whole);

// Whether nothing keeps the `further` sizes in step with the `given` ones: they are extents of one tensor,
// or of tensors whose shapes the code checks against each other, so that it would have checked these too.
bool symbols_are_loose_extents(const Symbols *symbols, uint32_t further, uint32_t given);

// Those of the sizes that are tried at 0.
uint32_t symbols_zero_bits(const Symbols *symbols);

// Those whose symbols are properties of the GPU.
uint32_t symbols_gpu_bits(const Symbols *symbols);

// The bits whose symbols the user picks, by typing them or by choosing a GPU, and that can have had no part
// in those of the bits in `others`.
uint32_t symbols_typed_in_bits(const Symbols *symbols, uint32_t others);

// Says that `added`, from symbols_add, stands for a value that was computed and then forgotten.
void symbols_mark_lost(Symbols *symbols, Scalar added);

// Counts the terms evaluated, as a measure of work.
int64_t symbols_work(const Symbols *symbols);
