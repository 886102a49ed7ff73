// What the lowering says of the code that it can't give in full.
#include "analyzer/ir/query.h"
#include "analyzer/parse/lower/lower.h"
#include "analyzer/parse/parse.h"
#include "tests/unit/unit.h"

#include <string.h>

typedef void (*Describer)(IrProgram *program, GString *out);

static void assert_described(Describer describe, const char *source, const char *expected) {
    g_autoptr(GBytes) text = g_bytes_new_static(source, strlen(source));
    const ParseOptions options = {.path = "/nowhere/a.cu",
                                  .text = text,
                                  .flags = (const char *const[]){NULL},
                                  .cache_dir = g_getenv("CUDALINT_CACHE_DIR")};
    g_autoptr(ParsedUnit) unit = parse_file(&options, NULL);
    IrProgram *program = lower_program(unit, options.path, NULL);
    g_autoptr(GString) out = g_string_new(NULL);
    describe(program, out);
    ir_program_free(program);
    assert_string_equal(g_strchomp(out->str), expected);
}

static void describe_omissions(IrProgram *program, GString *out) {
    static const char *const KINDS[] = {"inactive", "kernel", "host", "template", "unparsed"};
    for (guint i = 0; i < program->omissions->len; i++) {
        const IrOmission *omission = &g_array_index(program->omissions, IrOmission, i);
        g_string_append_printf(out, "%s %u-%u %s (%s) ", KINDS[omission->kind], omission->range.line,
                               omission->range.end_line, omission->function ? omission->function : "-",
                               omission->detail);
    }
}

static void append_loss(const IrNode *node, void *out) {
    static const char *const LOSSES[] = {"", "unparsed", "construct", "handler", "jump", "address", "call"};
    if (node->loss)
        g_string_append_printf(out, "%s %u-%u ", LOSSES[node->loss], node->range.line, node->range.end_line);
}

static void describe_losses(IrProgram *program, GString *out) {
    ir_walk(ir_body(program, program->kernels->len ? program->kernels->pdata[0] : program->roots->pdata[0]),
            append_loss, out);
}

static void append_statement(const IrNode *node, void *out) {
    if (node->statement)
        g_string_append_printf(out, "%u-%u ", node->statement->line, node->statement->end_line);
}

static void describe_statements(IrProgram *program, GString *out) {
    IrFunction *kernel = program->kernels->pdata[0];
    g_string_append_printf(out, "%u-%u: ", kernel->body_range.line, kernel->body_range.end_line);
    ir_walk(ir_body(program, kernel), append_statement, out);
    for (guint i = 0; i < kernel->folded->len; i++)
        g_string_append_printf(out, "dead %u-%u ", g_array_index(kernel->folded, SourceRange, i).line,
                               g_array_index(kernel->folded, SourceRange, i).end_line);
}

TEST(statements_have_their_lines) {
    assert_described(describe_statements,
                     "template <int N>\n"
                     "__global__ void k(int *d) {\n"
                     "  d[0] =\n"
                     "    1;\n"
                     "  for (;;)\n"
                     "    break;\n"
                     "  if constexpr (N > 1) {\n"
                     "    d[1] = 1;\n"
                     "  } else return;\n"
                     "}\n"
                     "template __global__ void k<1>(int *);\n",
                     "2-10: 3-4 5-5 6-6 9-9 dead 7-9");
}

TEST(dropped_regions_are_listed_where_they_matter) {
    assert_described(describe_omissions,
                     "#ifdef FAST // why\n"
                     "template <int N> __global__ void __launch_bounds__(32) fast(int *d) {\n"
                     "}\n"
                     "__global__ void declared(int *d);\n"
                     "#endif\n"
                     "#if 0\n"
                     "int plain; // cudaFree(p)\n"
                     "#endif\n"
                     "__global__ void k(int *d) {\n"
                     "#if 1\n"
                     "#else\n"
                     "  d[0] = 1;\n"
                     "#endif\n"
                     "}\n"
                     "__host__ __device__ void both() {\n"
                     "#ifndef __CUDA_ARCH__\n"
                     "  return;\n"
                     "#endif\n"
                     "}\n",
                     "inactive 2-4 - (#ifdef FAST) kernel 2-3 fast (#ifdef FAST) "
                     "inactive 12-12 k (#else of #if 1) host 17-17 both (#ifndef __CUDA_ARCH__)");
}

TEST(templates_and_errors_are_listed) {
    assert_described(describe_omissions,
                     "template <class T> __global__ void unused(T *d) {\n"
                     "}\n"
                     "__global__ void k(int *d) { d[0] = missing; }\n",
                     "template 1-2 unused () unparsed 3-3 k (use of undeclared identifier 'missing')");
}

TEST(a_statement_that_clang_drops_leaves_a_loss) {
    assert_described(describe_losses,
                     "#define NOTHING(code)\n"
                     "__global__ void k(int *d) {\n"
                     "  NOTHING(d[0] = 0;) d[0] = 1;\n"
                     "#if 0\n"
                     "  d[1] = 1;\n"
                     "#endif\n"
                     "  d[2] = 1;\n"
                     "  for (auto x : missing) {\n"
                     "    d[x] = 1;\n"
                     "  }\n"
                     "  for (; d[0] + ;) {}\n"
                     "}\n",
                     "unparsed 8-10 unparsed 11-11");
}

TEST(a_handler_is_a_loss) {
    assert_described(describe_losses, "void f(int *d) { try { *d = 1; }\n catch (...) {\n *d = 2; } }",
                     "handler 2-3");
}

TEST(jumps_into_nested_statements_are_losses) {
    assert_described(describe_losses,
                     "__global__ void k(int *d, int n) {\n"
                     "  if (n) goto inside;\n"
                     "  if (false) { inside: d[0] = 1; }\n"
                     "  switch (n) { case 0: do { case 1: d[n] = 1; } while (--n); }\n"
                     "  switch (n) { case 0: switch (n) { default: goto end; } }\n"
                     "  end:;\n"
                     "}\n",
                     "jump 2-2 jump 4-4");
}

TEST(hidden_calls_and_addresses_are_losses) {
    assert_described(describe_losses,
                     "struct Flags { int low : 4; };\n"
                     "struct Guard { int n; __device__ ~Guard() { __syncthreads(); } };\n"
                     "__device__ Guard guard();\n"
                     "__global__ void k(Flags *f, int *d) {\n"
                     "  f->low = 1;\n"
                     "  d[0] = guard().n;\n"
                     "  switch (d[1] = 1; d[2]) {}\n"
                     "}\n",
                     "address 5-5 call 6-6 construct 7-7");
}

static void append_assembly(const IrNode *node, void *out) {
    if (node->kind == IR_ASSEMBLY) g_string_append_printf(out, "[%s] ", node->assembly->text);
}

static void describe_assembly(IrProgram *program, GString *out) {
    ir_walk(ir_body(program, program->kernels->pdata[0]), append_assembly, out);
}

TEST(assembly_keeps_its_whole_text) {
    assert_described(describe_assembly,
                     "__global__ void k(int x) {\n"
                     "  asm(\"{ mov.u32 %0, %%laneid; }\" : \"=r\"(x));\n"
                     "  asm volatile(\"mov.u32 %0, %laneid;\\n\" \"bar.sync 0;\" : \"=r\"(x));\n"
                     "  asm(\"\" ::: \"memory\");\n"
                     "}\n",
                     "[{ mov.u32 %0, %laneid; }] [mov.u32 %0, %laneid;\nbar.sync 0;] []");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statements_have_their_lines),
        cmocka_unit_test(dropped_regions_are_listed_where_they_matter),
        cmocka_unit_test(templates_and_errors_are_listed),
        cmocka_unit_test(a_statement_that_clang_drops_leaves_a_loss),
        cmocka_unit_test(a_handler_is_a_loss),
        cmocka_unit_test(assembly_keeps_its_whole_text),
        cmocka_unit_test(jumps_into_nested_statements_are_losses),
        cmocka_unit_test(hidden_calls_and_addresses_are_losses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
