// The shortcuts for many lanes give what the arithmetic on one scalar gives.
#include "analyzer/eval/lanes.h"
#include "analyzer/eval/operators.h"
#include "tests/unit/unit.h"

enum { LANES = 64, ROUNDS = 300 };

static const IrType REAL = {.kind = TYPE_REAL, .name = "float", .size = 4, .is_signed = true};
static const IrType *const TYPES[] = {&IR_INT, &IR_UNSIGNED, &IR_LONG, &IR_SIZE, &REAL};

static Scalar random_scalar(GRand *random, const IrType *type) {
    static const int64_t NUMBERS[] = {0, 1, 2, 31, 32, 255, 4096, 65536, INT32_MAX, -1, -4096};
    int64_t number = NUMBERS[g_rand_int_range(random, 0, G_N_ELEMENTS(NUMBERS))];
    if (!type_holds(type, number)) number = UINT32_MAX;
    Scalar scalar = type == &REAL ? scalar_real((double)number) : scalar_exact(number);
    const int size = g_rand_int_range(random, 0, 3);
    if (size) {
        scalar.certainty = g_rand_boolean(random) ? TRIED : UNKNOWN;
        scalar.sizes = (uint32_t)size;
        scalar.fingerprint += g_rand_boolean(random) ? hash_mix((uint64_t)size, 0) : 0;
    }
    if (g_rand_int_range(random, 0, 4) == 0) scalar.marks = MARK_BLOCK;
    if (type == &IR_LONG && g_rand_int_range(random, 0, 4) == 0) scalar.region = 1;
    return scalar;
}

static void assert_same(Scalar got, Scalar expected) {
    assert_memory_equal(&got, &expected, sizeof got);
}

TEST(lanes_agree_with_scalars) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    uint16_t ids[LANES];
    Scalar left[LANES];
    Scalar right[LANES];
    Scalar results[LANES];
    for (int round = 0; round < ROUNDS; round++) {
        const IrType *type = TYPES[round % G_N_ELEMENTS(TYPES)];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            ids[lane] = (uint16_t)lane;
            left[lane] = random_scalar(random, type);
            right[lane] = random_scalar(random, type);
        }
        for (IrOperator op = OP_ADD; op <= OP_NOT_EQUAL; op++) {
            lanes_binary(op, type, &(Value){.lanes = left}, &(Value){.lanes = right}, ids, LANES, results);
            for (uint32_t lane = 0; lane < LANES; lane++)
                assert_same(results[lane], scalar_binary(op, type, &left[lane], &right[lane]));
        }
        lanes_unary(OP_CONVERT, type, &REAL, &(Value){.lanes = left}, ids, LANES, results);
        for (uint32_t lane = 0; lane < LANES; lane++)
            assert_same(results[lane], scalar_unary(OP_CONVERT, type, &REAL, &left[lane]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(lanes_agree_with_scalars)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
