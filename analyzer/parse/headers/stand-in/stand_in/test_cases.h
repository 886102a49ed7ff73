// The cases and checks that Catch2 and doctest spell alike.
#pragma once
#include <stand_in/unit_tests.h>

namespace __unit_tests {
struct Approx {
    explicit Approx(double);
    Approx &epsilon(double), &margin(double), &scale(double);
};
bool operator==(double, const Approx &), operator==(const Approx &, double);
bool operator!=(double, const Approx &), operator!=(const Approx &, double);
bool operator<=(double, const Approx &), operator>=(double, const Approx &);
// A case is run once for each of its sections, so no two of them follow each other.
extern const int chosen_section;
} // namespace __unit_tests

#define __TEST_CASE_OF(Fixture) __TEST_METHOD_NAMED(__TEST_NUMBERED(TestCase, __COUNTER__), Fixture)
#define __TEST_METHOD_NAMED(Name, Fixture) __TEST_METHOD(Name, Fixture)
#define __TEST_TEMPLATE(name, Parameter, ...) \
    template <class> static void name(); \
    template <class... Types> static void __TEST_NUMBERED(name, ForEach)() { \
        const int each[] = {(name<Types>(), 0)...}; \
    } \
    void __TEST_NUMBERED(name, ForAll)() { __TEST_NUMBERED(name, ForEach)<__VA_ARGS__>(); } \
    template <class Parameter> static void name()
#define __TEST_TEMPLATE_NAMED(...) __TEST_TEMPLATE(__VA_ARGS__)
#define __TEST_SECTION(...) if (__unit_tests::chosen_section == __LINE__)

#define TEST_CASE(...) __TEST_CASE_OF(__unit_tests::Message)
#define SCENARIO TEST_CASE
#define GIVEN(...)
#define WHEN __TEST_SECTION
#define THEN(...)
#define AND_THEN(...)

#define INFO(message) __unit_tests::Message() << message
#define CAPTURE __TEST_EXPECT
#define FAIL(message) __TEST_REQUIRE(false) << message
#define CHECK __TEST_EXPECT
#define CHECK_FALSE __TEST_EXPECT
#define REQUIRE __TEST_REQUIRE
#define REQUIRE_FALSE(...) __TEST_REQUIRE(!(__VA_ARGS__))
#define CHECK_NOTHROW __TEST_RUN
#define CHECK_THROWS __TEST_RUN
#define CHECK_THROWS_AS(statement, ...) __TEST_RUN(statement)
#define REQUIRE_NOTHROW __TEST_RUN
#define REQUIRE_THROWS __TEST_RUN
#define REQUIRE_THROWS_AS CHECK_THROWS_AS
