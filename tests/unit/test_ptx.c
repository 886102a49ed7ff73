// Parsing and classifying inline PTX.
#include "analyzer/cuda/ptx.h"
#include "tests/unit/unit.h"

static Arena *arena;

// As a statement with one output and three inputs.
static IrAssembly parsed(const char *text) {
    IrAssembly assembly = {.text = text, .input_count = 3, .output_count = 1};
    ptx_parse(arena, &assembly);
    return assembly;
}

static const PtxInstruction *only(const char *text) {
    const IrAssembly assembly = parsed(text);
    assert_int_equal(assembly.instruction_count, 1);
    return assembly.instructions;
}

TEST(each_instruction_has_its_effect) {
    static const struct {
        const char *text;
        PtxEffect effect;
    } CASES[] = {
        {"mov.u32 %0, %laneid;", PTX_PURE},
        {"cvt.rn.f16.f32 %0, %1", PTX_PURE},
        {"barrier.cta.sync.aligned 0;", PTX_BARRIER_SYNC},
        {"bar.arrive 1, 64;", PTX_BARRIER_ARRIVE},
        {"bar.warp.sync 0xffffffff;", PTX_WARP_SYNC},
        {"shfl.sync.down.b32 %0|p, %1, 1, 31, -1;", PTX_WARP_COLLECTIVE},
        {"barrier.cluster.wait.acquire;", PTX_CLUSTER_WAIT},
        {"mbarrier.init.shared.b64 [%1], 32;", PTX_MBARRIER_INIT},
        {"mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2;", PTX_MBARRIER_WAIT},
        {"cp.async.mbarrier.arrive.noinc.shared.b64 [%1];", PTX_MBARRIER_TRACK},
        {"fence.mbarrier_init.release.cluster;", PTX_FENCE},
        {"red.global.add.u32 [%1], 1;", PTX_ATOMIC},
        {"redux.sync.add.s32 %0, %1, -1;", PTX_WARP_COLLECTIVE},
        {"cp.async.bulk.commit_group;", PTX_ASYNC_COMMIT},
        {"cp.async.wait_group 0;", PTX_ASYNC_WAIT},
        {"exit;", PTX_EXIT},
        {"tcgen05.alloc.cta_group::1 [%1], 32;", PTX_UNKNOWN},
        {"#!?", PTX_UNKNOWN},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_int_equal(only(CASES[i].text)->effect, CASES[i].effect);
}

TEST(comments_labels_and_directives_are_no_instructions) {
    const IrAssembly assembly = parsed("{ .reg .pred p; // bar.sync 0;\n barrier_%=: /* st.u32; */ "
                                       "setp.eq.u32 p, %1, 0;\n@!p bra barrier_%=; DONE:\n}");
    assert_int_equal(assembly.instruction_count, 2);
    assert_string_equal(assembly.instructions[0].opcode, "setp");
    assert_null(assembly.instructions[0].predicate);
    assert_int_equal(assembly.instructions[1].effect, PTX_BRANCH);
    assert_string_equal(assembly.instructions[1].predicate->name, "p");
    assert_true(assembly.instructions[1].predicate->is_negated);
}

TEST(an_access_has_its_space_address_and_width) {
    const PtxInstruction *load = only("ld.volatile.shared.v2.f16x2 {%0, t}, [ %2 + -16 ];");
    assert_int_equal(load->operand_count, 2);
    assert_int_equal(load->space, PTX_SPACE_SHARED);
    assert_int_equal(load->bytes, 8);
    assert_true(load->is_ordered);
    assert_int_equal(load->address->kind, PTX_OPERAND_CHILD);
    assert_int_equal(load->address->child, 1);
    assert_int_equal(load->address->number, -16);

    const PtxInstruction *copy = only("cp.async.cg.shared.global.L2::128B [%1], [%3], 16;");
    assert_int_equal(copy->source_space, PTX_SPACE_GLOBAL);
    assert_int_equal(copy->source->child, 2);
    assert_int_equal(copy->bytes, 16);
}

TEST(a_barrier_has_its_number_and_its_threads) {
    assert_null(only("bar.sync 0;")->threads);
    const PtxInstruction *reduce = only("bar.red.popc.u32 %0, 2, 0x40, p;");
    assert_int_equal(reduce->operands[0].child, 3);
    assert_int_equal(reduce->barrier->number, 2);
    assert_int_equal(reduce->threads->number, 64);
    assert_null(only("bar.red.popc.u32 %0, 2, p;")->threads);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_instruction_has_its_effect),
        cmocka_unit_test(comments_labels_and_directives_are_no_instructions),
        cmocka_unit_test(an_access_has_its_space_address_and_width),
        cmocka_unit_test(a_barrier_has_its_number_and_its_threads),
    };
    arena = arena_new();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failures;
}
