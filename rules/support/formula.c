#include "rules/support/formula.h"

#include <string.h>

enum { HIGHEST_POWER = 4 };

static void add_term(Formula *sum, Term term) {
    sum->is_known &= ABS(term.factor) <= INT32_MAX;
    for (unsigned i = 0; i < sum->count; i++) {
        if (memcmp(sum->terms[i].powers, term.powers, MOST_NAMES) != 0) continue;
        sum->terms[i].factor += term.factor;
        if (sum->terms[i].factor == 0) sum->terms[i] = sum->terms[--sum->count];
        return;
    }
    if (term.factor == 0) return;
    sum->is_known &= sum->count < MOST_TERMS;
    if (sum->is_known) sum->terms[sum->count++] = term;
}

Formula formula_number(double number) {
    Formula formula = {.is_known = true};
    add_term(&formula, (Term){.factor = number});
    return formula;
}

Formula formula_name(Names *names, const char *text, int64_t value, bool is_positive) {
    unsigned index = 0;
    while (index < names->count && names->at[index].text != text) index++;
    if (index == MOST_NAMES) return (Formula){0};
    if (index == names->count) {
        names->at[names->count++].text = text;
        names->at[index].value = value;
    }
    names->at[index].is_positive |= is_positive;
    Formula formula = formula_number(1);
    formula.terms[0].powers[index] = 1;
    return formula;
}

Formula formula_sum(Formula a, Formula b) {
    a.is_known &= b.is_known;
    for (unsigned i = 0; i < b.count; i++) add_term(&a, b.terms[i]);
    return a;
}

Formula formula_product(Formula a, Formula b) {
    Formula product = {.is_known = a.is_known && b.is_known};
    for (unsigned i = 0; i < a.count; i++) {
        for (unsigned j = 0; j < b.count; j++) {
            Term term = {.factor = a.terms[i].factor * b.terms[j].factor};
            for (unsigned name = 0; name < MOST_NAMES; name++) {
                term.powers[name] = a.terms[i].powers[name] + b.terms[j].powers[name];
                product.is_known &= term.powers[name] <= HIGHEST_POWER;
            }
            add_term(&product, term);
        }
    }
    return product;
}

Formula formula_difference(Formula a, Formula b) {
    return formula_sum(a, formula_product(b, formula_number(-1)));
}

static bool is_constant(const Term *term) {
    return memcmp(term->powers, (uint8_t[MOST_NAMES]){0}, MOST_NAMES) == 0;
}

bool formula_is_number(Formula formula, double *number) {
    *number = formula.count ? formula.terms[0].factor : 0;
    return formula.is_known && (formula.count == 0 || (formula.count == 1 && is_constant(formula.terms)));
}

// The formula with `name + 1` in place of `name`.
static Formula shifted(Formula formula, unsigned name) {
    Formula successor = {true, 2, {{.factor = 1}, {.factor = 1}}}, result = {.is_known = formula.is_known};
    successor.terms[0].powers[name] = 1;
    for (unsigned i = 0; i < formula.count; i++) {
        Formula term = {true, 1, {formula.terms[i]}};
        term.terms[0].powers[name] = 0;
        for (unsigned j = 0; j < formula.terms[i].powers[name]; j++) term = formula_product(term, successor);
        result = formula_sum(result, term);
    }
    return result;
}

bool formula_is_at_most(const Names *names, Formula a, Formula b) {
    Formula gap = formula_difference(b, a);
    for (unsigned name = 0; name < names->count; name++)
        if (names->at[name].is_positive) gap = shifted(gap, name);
    for (unsigned i = 0; i < gap.count; i++)
        if (gap.terms[i].factor < 0) return false;
    return gap.is_known;
}

int64_t formula_value(const Names *names, Formula formula) {
    double sum = 0;
    for (unsigned i = 0; i < formula.count; i++) {
        double term = formula.terms[i].factor;
        for (unsigned name = 0; name < names->count; name++) {
            if (formula.terms[i].powers[name] && names->at[name].value < 0) return -1;
            for (unsigned j = 0; j < formula.terms[i].powers[name]; j++)
                term *= (double)names->at[name].value;
        }
        sum += term;
    }
    return formula.is_known && ABS(sum) <= INT32_MAX ? (int64_t)sum : -1;
}

static void append_term(GString *text, const Names *names, const Term *term, double scale) {
    if (text->len > 0) g_string_append(text, term->factor < 0 ? " - " : " + ");
    const double factor = ABS(term->factor) * scale;
    bool has_factor = factor != 1 || is_constant(term);
    if (has_factor) g_string_append_printf(text, "%.0f", factor);
    for (unsigned name = 0; name < names->count; name++) {
        for (unsigned i = 0; i < term->powers[name]; i++) {
            g_string_append_printf(text, "%s%s", has_factor ? " * " : "", names->at[name].text);
            has_factor = true;
        }
    }
}

char *formula_text(const Names *names, Formula formula) {
    double divisor = 1;
    for (unsigned i = 0; i < formula.count; i++)
        while (formula.terms[i].factor * divisor != (double)(int64_t)(formula.terms[i].factor * divisor))
            divisor *= 2;
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < formula.count; i++)
        if (formula.terms[i].factor > 0) append_term(text, names, &formula.terms[i], divisor);
    for (unsigned i = 0; i < formula.count; i++)
        if (formula.terms[i].factor < 0) append_term(text, names, &formula.terms[i], divisor);
    if (formula.count > 1) g_string_append_c(g_string_prepend_c(text, '('), ')');
    if (divisor > 1) g_string_append_printf(text, " / %.0f", divisor);
    return g_string_free(text, false);
}
