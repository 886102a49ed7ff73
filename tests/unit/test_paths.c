// Relative paths, and globs that exclude paths.
#include "tests/unit/unit.h"

#include "driver/files.h"
#include "driver/plan/exclusion.h"

TEST(relative_paths) {
    static const char *const cases[][3] = {
        {"/a/b", "/a/b/c.cu", "c.cu"},
        {"/a/b", "/a/bc/d.cu", "../bc/d.cu"},
        {"/a/b", "/x.cu", "../../x.cu"},
        {"/", "/a/x.cu", "a/x.cu"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *relative = path_relative(cases[i][0], cases[i][1]);
        assert_string_equal(relative, cases[i][2]);
    }
}

static bool excludes(const char *glob, const char *path) {
    Exclusion *exclusion = exclusion_new("/p[1]", glob);
    bool matches = exclusion_matches(exclusion, path);
    exclusion_free(exclusion);
    return matches;
}

TEST(a_name_fits_at_any_depth) {
    assert_true(excludes("vendor", "/p[1]/lib/vendor/x/a.cu"));
    assert_true(excludes("vendor/", "/p[1]/lib/vendor/a.cu"));
    assert_true(excludes("*_gen.cu", "/p[1]/a_gen.cu"));
    assert_false(excludes("vendor", "/p[1]/vendored/a.cu"));
    assert_false(excludes("p*", "/p[1]/a.cu"));
    assert_false(excludes("*.cu", "/elsewhere/a.cu"));
}

TEST(a_path_starts_from_the_folder) {
    assert_true(excludes("src/*.cu", "/p[1]/src/a.cu"));
    assert_true(excludes("./src", "/p[1]/src/a.cu"));
    assert_true(excludes("/only-here", "/p[1]/only-here/a.cu"));
    assert_true(excludes("src/**/a.cu", "/p[1]/src/a.cu"));
    assert_true(excludes("src/**", "/p[1]/src/x/y/a.cu"));
    assert_true(excludes("../other/*", "/other/a.cu"));
    assert_false(excludes("src/*.cu", "/p[1]/src/deep/a.cu"));
    assert_false(excludes("src/*.cu", "/p[1]/lib/src/a.cu"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(relative_paths),
        cmocka_unit_test(a_name_fits_at_any_depth),
        cmocka_unit_test(a_path_starts_from_the_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
