// Polynomials in a program's own names, none of which is negative.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { MOST_NAMES = 8, MOST_TERMS = 8 };

typedef struct {
    struct {
        const char *text; // Interned, and safe to use as a factor.
        int64_t value;    // In the run that was analysed; negative if unknown.
        bool is_positive;
    } at[MOST_NAMES];
    unsigned count;
} Names;

typedef struct {
    double factor; // Exact, as only powers of two divide it.
    uint8_t powers[MOST_NAMES];
} Term;

// All zero is the unknown formula, which any operation on it gives again.
typedef struct {
    bool is_known;
    unsigned count;
    Term terms[MOST_TERMS];
} Formula;

Formula formula_number(double number);
Formula formula_name(Names *names, const char *text, int64_t value, bool is_positive);
Formula formula_sum(Formula a, Formula b);
Formula formula_product(Formula a, Formula b);
Formula formula_difference(Formula a, Formula b);

bool formula_is_number(Formula formula, double *number);

// Whether a <= b for all values of the names. False where that isn't evident.
bool formula_is_at_most(const Names *names, Formula a, Formula b);

// Rounded down, with each name's `value`; negative if one is unknown.
int64_t formula_value(const Names *names, Formula formula);

// As C that rounds down and is safe to use as a product's first factor. The caller frees it.
char *formula_text(const Names *names, Formula formula);
