// The scanner of preprocessor directives, and the prefix that is made from them.
#include "tests/unit/unit.h"

#include "analyzer/disk/directives.h"
#include "analyzer/parse/arguments.h"
#include "analyzer/parse/prefix.h"

#include <string.h>

static void assert_directives(const char *text, const char *expected) {
    g_autoptr(GArray) directives = directives_scan(text, strlen(text));
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < directives->len; i++) {
        const Directive *directive = &g_array_index(directives, Directive, i);
        g_string_append_printf(found, "%s%s(%s)", directive->in_braces ? "{" : "", directive->name,
                               directive->rest);
    }
    assert_string_equal(found->str, expected);
}

TEST(directives_in_every_spelling) {
    assert_directives("#include<a>\n  #  define X 1 // one\n#if(X)\n", "include(<a>)define(X 1)if((X))");
    assert_directives("\xEF\xBB\xBF#if A\r\n#else\r#endif", "if(A)else()endif()");
    assert_directives("/* c */ #define X /* a\nb */ 1 \\\r\n+ 2\n", "define(X   1 + 2)");
    assert_directives("#define URL \"a://b\"\n", "define(URL \"a://b\")");
}

TEST(a_hash_elsewhere_is_no_directive) {
    assert_directives("/*\n#a\n*/ // \\\n#b\nx #c\n", "");
    assert_directives("auto s = R\"x(\n#a\n)\"\n#b\n)x\";\n#c\n", "c()");
    assert_directives("char q = '\"'; int n = 1'000; /*\n#a\n*/\n#b\n", "b()");
    assert_directives("#error don't\n#b\n/* unclosed\n#c", "error(don't)b()");
}

TEST(braces_are_counted_outside_literals) {
    assert_directives("namespace n {\n#a\n}\n#b\nchar c = '{';\n#c\n", "{a()b()c()");
}

static char *prefix_of(const char *text) {
    g_auto(Dialect) dialect = dialect_new(&(ParseOptions){.path = "/nowhere/a.cu"}, 0);
    return prefix_build(&dialect, "/nowhere/a.cu", text, strlen(text), G_MAXSIZE);
}

static bool same_prefix(const char *one, const char *other) {
    g_autofree char *first = prefix_of(one);
    g_autofree char *second = prefix_of(other);
    return g_strcmp0(first, second) == 0;
}

TEST(a_prefix_ignores_what_no_system_header_can_see) {
    assert_true(same_prefix("#include <vector>\n", "int a; // b\n#include \"vector\"\n#define N 1\nint c;"));
    assert_true(
        same_prefix("#include <vector>\n", "#include <stdio.h>\n#include <vector>\n#include <vector>\n"));
    assert_true(same_prefix("", "#include <cuda_runtime.h>\nnamespace n {\n#include <vector>\n}\n"));
    assert_null(prefix_of("#define N 1\n"));
}

TEST(a_prefix_follows_what_one_can) {
    assert_false(same_prefix("#define N 1\n#include <vector>\n", "#define N 2\n#include <vector>\n"));
    assert_false(same_prefix("#if A\n#include <vector>\n#endif\n", "#if B\n#include <vector>\n#endif\n"));
    assert_false(
        same_prefix("#if A\n#include <map>\n#endif\n", "#if A\n#include <map>\n#endif\n#include <map>\n"));
    assert_false(same_prefix("#include <map>\n#include <set>\n", "#include <set>\n#include <map>\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(directives_in_every_spelling),
        cmocka_unit_test(a_hash_elsewhere_is_no_directive),
        cmocka_unit_test(braces_are_counted_outside_literals),
        cmocka_unit_test(a_prefix_ignores_what_no_system_header_can_see),
        cmocka_unit_test(a_prefix_follows_what_one_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
