#include "analyzer/solve/terms/solver.h"

#include <inttypes.h>
#include <z3.h>

struct Solver {
    int64_t effort;
    Z3_context context;
    Z3_solver solver;
    Z3_sort integer;
};

// One question.
typedef struct {
    const Solver *solver;
    Z3_context z3;
    Terms *terms;
    GHashTable *translated;
    GPtrArray *met; // The terms that were translated.
} Question;

Solver *solver_new(int64_t effort) {
    Solver *solver = g_new0(Solver, 1);
    solver->effort = effort;
    return solver;
}

void solver_free(Solver *solver) {
    if (solver->context) {
        Z3_solver_dec_ref(solver->context, solver->solver);
        Z3_del_context(solver->context);
    }
    g_free(solver);
}

static void start(Solver *solver) {
    Z3_config config = Z3_mk_config();
    Z3_context z3 = solver->context = Z3_mk_context(config);
    Z3_del_config(config);
    // The default handler ends the process.
    Z3_set_error_handler(z3, NULL);
    solver->integer = Z3_mk_int_sort(z3);
    solver->solver = Z3_mk_simple_solver(z3);
    Z3_solver_inc_ref(z3, solver->solver);
    Z3_params settings = Z3_mk_params(z3);
    Z3_params_inc_ref(z3, settings);
    Z3_params_set_uint(z3, settings, Z3_mk_string_symbol(z3, "rlimit"), (unsigned)solver->effort);
    Z3_params_set_bool(z3, settings, Z3_mk_string_symbol(z3, "ctrl_c"), false);
    Z3_solver_set_params(z3, solver->solver, settings);
    Z3_params_dec_ref(z3, settings);
}

static Z3_ast number(const Question *question, Wide value) {
    Z3_context z3 = question->z3;
    if (value >= INT64_MIN && value <= INT64_MAX)
        return Z3_mk_int64(z3, (int64_t)value, question->solver->integer);
    const Wide base = 1000000000000000000, size = value < 0 ? -value : value;
    g_autofree char *digits = g_strdup_printf("%s%" PRIu64 "%018" PRIu64, value < 0 ? "-" : "",
                                              (uint64_t)(size / base), (uint64_t)(size % base));
    return Z3_mk_numeral(z3, digits, question->solver->integer);
}

static void require(const Question *question, Z3_ast condition) {
    Z3_solver_assert(question->z3, question->solver->solver, condition);
}

static Z3_ast named(const Question *question, uint32_t name) {
    return Z3_mk_const(question->z3, Z3_mk_int_symbol(question->z3, (int)name), question->solver->integer);
}

static Z3_ast translate(Question *question, const Term *term);

static Z3_ast as_integer(Question *question, const Term *term) {
    Z3_ast value = translate(question, term);
    return term->kind >= TERM_NOT_NEGATIVE
               ? Z3_mk_ite(question->z3, value, number(question, 1), number(question, 0))
               : value;
}

static Z3_ast as_condition(Question *question, const Term *term) {
    if (!term_is_number(term)) return translate(question, term);
    return term->constant ? Z3_mk_true(question->z3) : Z3_mk_false(question->z3);
}

static Z3_ast translate_list(Question *question, const Term *term) {
    Z3_context z3 = question->z3;
    g_autofree Z3_ast *parts = g_new(Z3_ast, term->count + 1);
    for (uint32_t i = 0; i < term->count; i++) {
        const Part *part = &term->parts[i];
        parts[i] =
            term->kind == TERM_ALL ? as_condition(question, part->term) : as_integer(question, part->term);
        if (part->factor != 1)
            parts[i] = Z3_mk_mul(z3, 2, (Z3_ast[]){number(question, part->factor), parts[i]});
    }
    if (term->kind == TERM_ALL) return Z3_mk_and(z3, term->count, parts);
    if (term->kind == TERM_SUM) {
        parts[term->count] = number(question, term->constant);
        return term->count ? Z3_mk_add(z3, term->count + 1, parts) : parts[0];
    }
    // Functions that differ in what they promise are different functions.
    g_autofree char *name =
        g_strdup_printf("f%" PRId64 "/%u/%" PRIu64 "/%" PRIu64, (int64_t)term->constant,
                        term->ceiling ? term->ceiling->id : 0, (uint64_t)term->low, (uint64_t)term->high);
    g_autofree Z3_sort *sorts = g_new(Z3_sort, term->count);
    for (uint32_t i = 0; i < term->count; i++) sorts[i] = question->solver->integer;
    return Z3_mk_app(
        z3, Z3_mk_func_decl(z3, Z3_mk_string_symbol(z3, name), term->count, sorts, question->solver->integer),
        term->count, parts);
}

static Z3_ast translate_form(Question *question, const Term *term) {
    Z3_context z3 = question->z3;
    switch (term->kind) {
    case TERM_SUM:
    case TERM_ALL:
    case TERM_APPLY: return translate_list(question, term);
    case TERM_NOT_NEGATIVE:
        return Z3_mk_ge(z3, as_integer(question, term_operand(term, 0)), number(question, 0));
    case TERM_IS_ZERO: return Z3_mk_eq(z3, as_integer(question, term_operand(term, 0)), number(question, 0));
    case TERM_NOT: return Z3_mk_not(z3, as_condition(question, term_operand(term, 0)));
    case TERM_CHOICE: {
        Z3_ast condition = as_condition(question, term_operand(term, 0));
        Z3_ast yes = as_integer(question, term_operand(term, 1));
        return Z3_mk_ite(z3, condition, yes, as_integer(question, term_operand(term, 2)));
    }
    case TERM_MINIMUM:
    case TERM_MAXIMUM: {
        Z3_ast a = as_integer(question, term_operand(term, 0));
        Z3_ast b = as_integer(question, term_operand(term, 1));
        return Z3_mk_ite(z3, term->kind == TERM_MINIMUM ? Z3_mk_le(z3, a, b) : Z3_mk_ge(z3, a, b), a, b);
    }
    default: return named(question, 2 * term->id);
    }
}

static void define_division(Question *question, const Term *term) {
    Terms *terms = question->terms;
    const Term *dividend = term_operand(term, 0), *divisor = term_operand(term, 1);
    const bool is_quotient = term->kind == TERM_QUOTIENT;
    const Term *quotient = is_quotient ? term : term_quotient(terms, dividend, divisor);
    const Term *left = term_subtract(terms, dividend, term_multiply(terms, divisor, quotient));
    const Term *meaning = is_quotient ? term_and(terms, term_not_negative(terms, left),
                                                 term_at_most(terms, left, term_plus(terms, divisor, -1)))
                                      : term_equal(terms, term, left);
    require(question,
            as_condition(question, term_implies(terms, term_at_most(terms, terms->one, divisor), meaning)));
}

static void define(Question *question, const Term *term, Z3_ast value) {
    Z3_context z3 = question->z3;
    if (term->low > -UNBOUNDED) require(question, Z3_mk_ge(z3, value, number(question, term->low)));
    // A product's greatest value says little, and is huge.
    if (term->high <= UINT64_MAX) require(question, Z3_mk_le(z3, value, number(question, term->high)));
    if (term->ceiling) require(question, Z3_mk_le(z3, value, as_integer(question, term->ceiling)));
    if (term->kind == TERM_QUOTIENT || term->kind == TERM_REMAINDER) define_division(question, term);
    if (term->kind != TERM_WRAP) return;
    Z3_ast turns = Z3_mk_mul(
        z3, 2, (Z3_ast[]){number(question, term->high - term->low + 1), named(question, 2 * term->id + 1)});
    require(question, Z3_mk_eq(z3, as_integer(question, term_operand(term, 0)),
                               Z3_mk_add(z3, 2, (Z3_ast[]){value, turns})));
}

static Z3_ast translate(Question *question, const Term *term) {
    Z3_ast value = g_hash_table_lookup(question->translated, term);
    if (value) return value;
    question->terms->work++;
    value = translate_form(question, term);
    // Translating an operand may have defined it.
    if (!g_hash_table_insert(question->translated, (void *)term, value)) return value;
    g_ptr_array_add(question->met, (void *)term);
    if (term->kind > TERM_SUM && term->kind <= TERM_WRAP) define(question, term, value);
    return value;
}

static void read_model(const Question *question, GArray *assignments) {
    Z3_context z3 = question->z3;
    Z3_model model = Z3_solver_get_model(z3, question->solver->solver);
    if (!model) return;
    Z3_model_inc_ref(z3, model);
    g_array_set_size(assignments, 0);
    for (guint i = 0; i < question->met->len; i++) {
        Assignment assignment = {question->met->pdata[i], 0};
        Z3_ast value = NULL;
        if (assignment.variable->kind == TERM_VARIABLE &&
            Z3_model_eval(z3, model, g_hash_table_lookup(question->translated, assignment.variable), true,
                          &value) &&
            Z3_get_numeral_int64(z3, value, &assignment.value))
            g_array_append_val(assignments, assignment);
    }
    Z3_model_dec_ref(z3, model);
}

Answer solver_ask(Solver *solver, Terms *terms, const Term *condition, GArray *model) {
    if (term_is_number(condition)) return condition == terms->zero ? ANSWER_NO : ANSWER_PERHAPS;
    if (!solver->context) start(solver);
    Z3_context z3 = solver->context;
    g_autoptr(GHashTable) translated = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) met = g_ptr_array_new();
    g_autoptr(GPtrArray) lemmas = g_ptr_array_new();
    Question question = {solver, z3, terms, translated, met};
    Z3_solver_push(z3, solver->solver);
    require(&question, as_condition(&question, condition));
    product_lemmas(terms, met, lemmas);
    for (guint i = 0; i < lemmas->len; i++) require(&question, as_condition(&question, lemmas->pdata[i]));
    const Z3_lbool outcome = terms->is_spoilt ? Z3_L_UNDEF : Z3_solver_check(z3, solver->solver);
    const bool has_failed = Z3_get_error_code(z3) != Z3_OK;
    if (model && !has_failed && outcome == Z3_L_TRUE) read_model(&question, model);
    Z3_solver_pop(z3, solver->solver, 1);
    if (has_failed || outcome == Z3_L_UNDEF) return ANSWER_GAVE_UP;
    return outcome == Z3_L_FALSE ? ANSWER_NO : ANSWER_PERHAPS;
}
