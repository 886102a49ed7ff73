// What the stand-ins for test frameworks share. A check may be followed by a message, after <<.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

namespace __unit_tests {
struct Message {
    template <class T> const Message &operator<<(const T &) const;
    const Message &operator<<(std::ostream &(*)(std::ostream &)) const;
};
// As in the frameworks themselves, the comparison is out of sight.
template <class... Values> bool holds(const Values &...);
} // namespace __unit_tests

#define __TEST_JOINED(a, b) a##b
#define __TEST_NUMBERED(name, number) __TEST_JOINED(name, number)
#define __TEST_EXPECT(...) __unit_tests::holds(__VA_ARGS__), __unit_tests::Message()
#define __TEST_REQUIRE(...) \
    if (__VA_ARGS__) { \
    } else \
        abort(), __unit_tests::Message()
#define __TEST_REQUIRE_OF(...) __TEST_REQUIRE(__unit_tests::holds(__VA_ARGS__))
#define __TEST_RUN(...) \
    try { \
        __VA_ARGS__; \
    } catch (...) { \
    } \
    __unit_tests::Message()
#define __TEST_METHOD(Name, Fixture) \
    struct Name : Fixture { \
        void TestBody(); \
    }; \
    void Name::TestBody()
