// Arithmetic on exact and unknown scalars.
#include "analyzer/eval/operators.h"
#include "analyzer/eval/scalar.h"
#include "tests/unit/unit.h"

static Scalar apply(IrOperator op, const IrType *type, Scalar left, Scalar right) {
    return scalar_binary(op, type, &left, &right);
}

static Scalar unknown(uint64_t seed) {
    return scalar_unknown(hash_mix(seed, 0), 0);
}

static void equal_polynomials_have_equal_fingerprints(G_GNUC_UNUSED void **state) {
    const Scalar n = unknown(1);
    const Scalar four = scalar_exact(4);
    const Scalar factored = apply(OP_MULTIPLY, &IR_INT, four, apply(OP_ADD, &IR_INT, n, scalar_exact(1)));
    const Scalar expanded = apply(OP_ADD, &IR_INT, apply(OP_SHIFT_LEFT, &IR_INT, n, scalar_exact(2)), four);
    assert_int_equal(factored.certainty, UNKNOWN);
    assert_true(factored.fingerprint == expanded.fingerprint);
    assert_false(factored.fingerprint == apply(OP_MULTIPLY, &IR_INT, four, n).fingerprint);
}

static void unknowns_that_cancel_leave_an_exact_number(G_GNUC_UNUSED void **state) {
    const Scalar n = unknown(1);
    const Scalar later = apply(OP_ADD, &IR_INT, n, scalar_exact(5));
    assert_true(scalar_is(apply(OP_SUBTRACT, &IR_INT, later, n), 5));
    assert_true(scalar_is(apply(OP_GREATER, &IR_INT, later, n), 1));
    assert_int_equal(apply(OP_GREATER, &IR_INT, later, unknown(2)).certainty, UNKNOWN);
}

static void unknowns_that_are_near_by_chance_do_not_cancel(G_GNUC_UNUSED void **state) {
    const Scalar n = unknown(1);
    const Scalar other = scalar_unknown(n.fingerprint + (UINT64_C(1) << 38), 0);
    assert_int_equal(apply(OP_SUBTRACT, &IR_LONG, other, n).certainty, UNKNOWN);
    assert_int_equal(apply(OP_GREATER, &IR_LONG, other, n).certainty, UNKNOWN);
}

static void tried_sizes_whose_product_would_mislead_are_unknown(G_GNUC_UNUSED void **state) {
    Scalar rows = unknown(1), columns = unknown(2);
    rows.certainty = columns.certainty = TRIED;
    rows.sizes = 1;
    columns.sizes = 2;
    rows.number = columns.number = INT64_C(1) << 31;
    assert_int_equal(apply(OP_MULTIPLY, &IR_LONG, rows, columns).certainty, TRIED);
    rows.number = 65536;
    columns.number = 65535;
    assert_int_equal(apply(OP_MULTIPLY, &IR_UNSIGNED, rows, columns).certainty, UNKNOWN);
    rows.number = columns.number = INT64_C(1) << 33;
    assert_int_equal(apply(OP_MULTIPLY, &IR_LONG, rows, columns).certainty, UNKNOWN);
}

static void a_test_and_its_negation_are_recognised(G_GNUC_UNUSED void **state) {
    const Scalar less = apply(OP_LESS, &IR_INT, unknown(1), unknown(2));
    assert_true(less.fingerprint == apply(OP_GREATER, &IR_INT, unknown(2), unknown(1)).fingerprint);
    assert_true(less.fingerprint + apply(OP_GREATER_EQUAL, &IR_INT, unknown(1), unknown(2)).fingerprint == 1);
}

static void overflow_is_marked_but_going_below_zero_is_not(G_GNUC_UNUSED void **state) {
    assert_true(apply(OP_MULTIPLY, &IR_INT, scalar_exact(1 << 16), scalar_exact(1 << 15)).marks &
                MARK_WRAPPED);
    const Scalar before_first = apply(OP_SUBTRACT, &IR_UNSIGNED, scalar_exact(0), scalar_exact(1));
    assert_true(scalar_is(before_first, UINT32_MAX));
    assert_false(before_first.marks & MARK_WRAPPED);
    assert_false(apply(OP_MULTIPLY, &IR_UNSIGNED, before_first, scalar_exact(64)).marks & MARK_WRAPPED);
}

static void undefined_operations_are_unknown(G_GNUC_UNUSED void **state) {
    assert_int_equal(apply(OP_DIVIDE, &IR_INT, scalar_exact(1), scalar_exact(0)).certainty, UNKNOWN);
    assert_int_equal(apply(OP_DIVIDE, &IR_LONG, scalar_exact(INT64_MIN), scalar_exact(-1)).certainty,
                     UNKNOWN);
    assert_int_equal(apply(OP_SHIFT_LEFT, &IR_INT, scalar_exact(1), scalar_exact(32)).certainty, UNKNOWN);
}

static void only_a_pointer_from_out_of_sight_may_be_null(G_GNUC_UNUSED void **state) {
    Scalar pointer = scalar_pointer(7);
    assert_true(scalar_is(apply(OP_EQUAL, &IR_ADDRESS, pointer, scalar_exact(0)), 0));
    pointer.marks = MARK_MAYBE_NULL;
    assert_int_equal(apply(OP_EQUAL, &IR_ADDRESS, pointer, scalar_exact(0)).certainty, UNKNOWN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_polynomials_have_equal_fingerprints),
        cmocka_unit_test(unknowns_that_cancel_leave_an_exact_number),
        cmocka_unit_test(unknowns_that_are_near_by_chance_do_not_cancel),
        cmocka_unit_test(tried_sizes_whose_product_would_mislead_are_unknown),
        cmocka_unit_test(a_test_and_its_negation_are_recognised),
        cmocka_unit_test(overflow_is_marked_but_going_below_zero_is_not),
        cmocka_unit_test(undefined_operations_are_unknown),
        cmocka_unit_test(only_a_pointer_from_out_of_sight_may_be_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
