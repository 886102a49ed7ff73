// Which text is a suppression comment, and which lines it covers.
#include "tests/unit/unit.h"

#include "driver/filter/comments.h"

// `expected` has "GLOB FIRST-LAST;" or "GLOB file;" for each, with ? for a malformed one's glob.
static void assert_reads_as(const char *source, const char *expected) {
    g_autoptr(SourceText) text = source_text_new(g_strdup(source), strlen(source));
    g_autoptr(GArray) suppressions = read_suppressions(text);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < suppressions->len; i++) {
        const Suppression *one = &g_array_index(suppressions, Suppression, i);
        if (one->is_mention) continue;
        g_string_append(found, one->glob ? one->glob : "?");
        if (one->whole_file)
            g_string_append(found, " file;");
        else
            g_string_append_printf(found, " %u-%u;", one->first_line, one->last_line);
    }
    assert_string_equal(found->str, expected);
}

TEST(lines_covered) {
    assert_reads_as("x; // cudalint: ignore[a]\ny;", "a 1-1;");
    assert_reads_as("x;\r\n\t//cudalint:ignore [a, b-*] why\r\ny;", "a 2-3;b-* 2-3;");
    assert_reads_as("\xEF\xBB\xBF// cudalint: ignore[a] a long\r// reason\rx;", "a 1-3;");
    assert_reads_as("/* cudalint: ignore[a]\n why */\nx;", "a 1-3;");
    assert_reads_as("/* cudalint: ignore[a] */ x;\ny;", "a 1-1;");
    assert_reads_as("x; // cudalint: ignore-file[a]", "a file;");
}

TEST(only_a_bare_ignore_silences_everything) {
    assert_reads_as("x; // cudalint: ignore", "* 1-1;");
    assert_reads_as("x; /* cudalint: ignore */", "* 1-1;");
    assert_reads_as("x; // cudalint: ignore -- why", "* 1-1;");
    assert_reads_as("x; // cudalint: ignore(a)", "? 1-1;");
    assert_reads_as("x; // cudalint: ignore[a\n]", "? 1-1;");
    assert_reads_as("x; // cudalint: ignore[]", "? 1-1;");
    assert_reads_as("x; // cudalint: found this", "");
}

TEST(strings_are_not_comments) {
    assert_reads_as("puts(\"\\\" // cudalint: ignore[a]\");", "");
    assert_reads_as("s = R\"x(\n)\" // cudalint: ignore[a]\n)x\"; // cudalint: ignore[b]", "b 3-3;");
    assert_reads_as("f('\"', 1'000); // cudalint: ignore[a]", "a 1-1;");
    assert_reads_as("#error don't\nx; // cudalint: ignore[a]", "a 2-2;");
}

TEST(a_wrapped_statement_is_covered_whole) {
    assert_reads_as("x;\nf(a,\n  b); // cudalint: ignore[a]\ny;", "a 2-3;");
    assert_reads_as("a[i] =\n  b\n  + c; // cudalint: ignore[a]", "a 1-3;");
    assert_reads_as("k\n  <<<1, 2>>>(d); // cudalint: ignore[a]", "a 1-2;");
    assert_reads_as("// cudalint: ignore[a]\nf(a,\n  // why\n  b);\ny;", "a 1-4;");
    assert_reads_as("f(a,\n  // cudalint: ignore[a]\n  b,\n  c);", "a 2-3;");
}

TEST(a_neighbour_is_not) {
    assert_reads_as("if (a[i])\n  *p = 1; // cudalint: ignore[a]", "a 2-2;");
    assert_reads_as("// cudalint: ignore[a]\nfor (;;)\n  ++x;", "a 1-2;");
    assert_reads_as("MACRO(x)\nf(); // cudalint: ignore[a]", "a 2-2;");
    assert_reads_as("#include <x>\nf(); // cudalint: ignore[a]", "a 2-2;");
    assert_reads_as("// cudalint: ignore[a]\nf([] {\n  x;\n});", "a 1-2;");
}

TEST(the_marker_opens_its_comment) {
    assert_reads_as("/// cudalint: ignore-file[a]\n/** cudalint: ignore-file[b] */", "a file;b file;");
    assert_reads_as("/* Licence\n * cudalint: ignore-file[a]\n */", "a file;");
    assert_reads_as("x; // why // cudalint: ignore[a]", "a 1-1;");
    assert_reads_as("// Never write cudalint: ignore\nx;", "");
    assert_reads_as("x; // no need for cudalint: ignore[a]", "");
    assert_reads_as("// old(); // cudalint: ignore[a]\nx;", "");
    assert_reads_as("// // cudalint: ignore[a]\n//// cudalint: ignore[b]\nx;", "");
    assert_reads_as("/*\n// cudalint: ignore[a]\nold(); // cudalint: ignore[b]\n*/\nx;", "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_covered),
        cmocka_unit_test(only_a_bare_ignore_silences_everything),
        cmocka_unit_test(strings_are_not_comments),
        cmocka_unit_test(a_wrapped_statement_is_covered_whole),
        cmocka_unit_test(a_neighbour_is_not),
        cmocka_unit_test(the_marker_opens_its_comment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
