// Finding values for run-time sizes that a path's conditions allow.
#include "analyzer/eval/operators.h"
#include "analyzer/eval/symbols.h"
#include "tests/unit/unit.h"

static int set_up(void **state) {
    *state = symbols_new();
    return 0;
}

static int tear_down(void **state) {
    symbols_free(*state);
    return 0;
}

static Scalar size(Symbols *symbols) {
    return symbols_add(symbols, (Symbol){.type = &IR_INT, .is_size = true}, 0);
}

static Scalar apply(Symbols *symbols, IrOperator op, Scalar left, Scalar right) {
    Scalar result = scalar_binary(op, &IR_INT, &left, &right);
    symbols_derive(symbols, &result, op, &IR_INT, &IR_INT, &left, &right);
    return result;
}

static void a_bound_gives_the_largest_round_value_under_it(void **state) {
    const Scalar n = size(*state);
    assert_int_equal(symbols_value(*state, n).number, USUAL_SIZE);
    assert_true(symbols_require(*state, apply(*state, OP_LESS, n, scalar_exact(1000)), true));
    assert_int_equal(symbols_value(*state, n).number, 512);
    assert_int_equal(symbols_value(*state, n).certainty, TRIED);
}

static void a_case_fixes_values_computed_before_it(void **state) {
    const Scalar n = size(*state);
    const Scalar bytes = apply(*state, OP_MULTIPLY, n, scalar_exact(4));
    assert_int_equal(symbols_settle(*state, bytes).certainty, UNKNOWN);
    assert_true(symbols_require(*state, apply(*state, OP_EQUAL, n, scalar_exact(48)), true));
    assert_true(scalar_is(symbols_settle(*state, bytes), 192));
}

static void a_contradiction_changes_nothing(void **state) {
    const Scalar n = size(*state);
    assert_true(symbols_require(*state, apply(*state, OP_GREATER, n, scalar_exact(100)), true));
    assert_false(symbols_require(*state, apply(*state, OP_LESS, n, scalar_exact(50)), true));
    assert_int_equal(symbols_value(*state, n).number, USUAL_SIZE);
}

static void one_size_makes_way_for_another(void **state) {
    const Scalar n = size(*state);
    const Scalar m = size(*state);
    assert_true(symbols_require(*state, apply(*state, OP_LESS_EQUAL, n, m), true));
    assert_true(symbols_require(*state, apply(*state, OP_LESS_EQUAL, m, scalar_exact(64)), true));
    assert_in_range(symbols_value(*state, n).number, 1, symbols_value(*state, m).number);
    assert_in_range(symbols_value(*state, m).number, 1, 64);
}

static void a_value_that_is_ruled_out_is_not_tried(void **state) {
    const Scalar n = size(*state);
    const Scalar remainder = apply(*state, OP_REMAINDER, n, scalar_exact(256));
    assert_true(symbols_require(*state, apply(*state, OP_EQUAL, remainder, scalar_exact(0)), true));
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    symbols_in(*state, remainder, found);
    assert_int_equal(found->len, 1);
    assert_false(symbols_try(*state, found->pdata[0], 1000));
    assert_true(symbols_try(*state, found->pdata[0], 768));
    symbols_untry(*state);
    assert_int_equal(symbols_value(*state, n).number, USUAL_SIZE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_bound_gives_the_largest_round_value_under_it, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_case_fixes_values_computed_before_it, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_contradiction_changes_nothing, set_up, tear_down),
        cmocka_unit_test_setup_teardown(one_size_makes_way_for_another, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_value_that_is_ruled_out_is_not_tried, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
