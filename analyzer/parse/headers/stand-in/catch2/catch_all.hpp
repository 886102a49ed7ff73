// Catch2's cases, sections and checks, of versions 2 and 3.
#pragma once
#include <stand_in/test_cases.h>

namespace Catch {
using __unit_tests::Approx;
}
using Catch::Approx;

#define TEST_CASE_METHOD(Fixture, ...) __TEST_CASE_OF(Fixture)
#define TEMPLATE_TEST_CASE(name, tags, ...) \
    __TEST_TEMPLATE_NAMED(__TEST_NUMBERED(testCase, __COUNTER__), TestType, __VA_ARGS__)
#define SECTION __TEST_SECTION
#define WARN INFO
#define SUCCEED(...) __unit_tests::Message()
