// A finding's way through JSON, from the worker to the driver.
#include "tests/unit/unit.h"

#include "rules/finding.h"

static json_t *sample(void) {
    SourceRange range = {g_intern_string("a.cu"), 2, 3, 4, 5};
    Finding *finding = finding_new(RULE_shared_race, SEVERITY_WARNING, range, g_strdup("caf\xE9"));
    finding_relate(finding, (SourceRange){0}, "%s", "100%s");
    finding_help(finding, "add %s", "a barrier");
    finding_fix(finding, range, "%d", 256);
    json_object_set_new(finding->witness, "bytes", json_integer(4));
    json_t *json = finding_to_json(finding);
    finding_free(finding);
    return json;
}

TEST(nothing_is_lost) {
    json_auto_t *json = sample();
    Finding *finding = finding_from_json(json);
    assert_non_null(finding);
    assert_string_equal(finding->message, "caf\uFFFD");
    assert_string_equal(g_array_index(finding->related, RelatedPlace, 0).message, "100%s");
    assert_null(g_array_index(finding->related, RelatedPlace, 0).range.file);
    json_auto_t *again = finding_to_json(finding);
    assert_true(json_equal(json, again));
    finding_free(finding);
}

TEST(a_wrong_field_is_refused) {
    static const char *const changes[] = {
        "{\"rule\": \"none\"}", "{\"severity\": 1}", "{\"line\": -1}",     "{\"file\": null}",
        "{\"witness\": []}",    "{\"fix\": [{}]}",   "{\"related\": [1]}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        json_auto_t *json = sample();
        assert_int_equal(json_object_update_new(json, json_loads(changes[i], 0, NULL)), 0);
        assert_null(finding_from_json(json));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_is_lost),
                                       cmocka_unit_test(a_wrong_field_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
