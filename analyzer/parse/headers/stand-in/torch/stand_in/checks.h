// TORCH_CHECK and its kin. A failed check ends the path, so its condition holds afterwards. Messages are
// dropped, as nothing in them bears on a kernel.
#pragma once
#include "macros.h"

#include <cstdint>
#include <exception>
#include <sstream>
#include <stdexcept>
#include <string>

namespace c10 {
struct Error : std::exception {
    const std::string &msg() const;
    const char *what_without_backtrace() const;
};
struct SourceLocation {
    const char *function, *file;
    uint32_t line;
};
struct TypeError : Error {
    TypeError(SourceLocation location, std::string message);
};
struct ValueError : Error {
    ValueError(SourceLocation location, std::string message);
};
template <class... Parts> std::string str(const Parts &...);
namespace detail {
[[noreturn]] void torchCheckFail(const char *function, const char *file, uint32_t line, const char *message);
}
} // namespace c10

#define __TORCH_FAIL() ::c10::detail::torchCheckFail("", "", 0, "")
#define TORCH_CHECK(condition, ...) \
    if (!(condition)) { \
        __TORCH_FAIL(); \
    }
#define TORCH_CHECK_WITH(Error, condition, ...) TORCH_CHECK(condition)
#define TORCH_CHECK_ARG TORCH_CHECK
#define TORCH_CHECK_INDEX TORCH_CHECK
#define TORCH_CHECK_LINALG TORCH_CHECK
#define TORCH_CHECK_NOT_IMPLEMENTED TORCH_CHECK
#define TORCH_CHECK_TYPE TORCH_CHECK
#define TORCH_CHECK_VALUE TORCH_CHECK
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY TORCH_CHECK
#define STD_TORCH_CHECK TORCH_CHECK
#define AT_CHECK TORCH_CHECK
#define AT_ASSERT(...) \
    do { \
        TORCH_CHECK(__VA_ARGS__) \
    } while (false)
#define AT_ASSERTM AT_ASSERT
#define AT_ERROR(...) __TORCH_FAIL()
#define C10_THROW_ERROR(...) __TORCH_FAIL()
#define TORCH_WARN(...) ;
#define TORCH_WARN_ONCE(...) ;
#define AT_WARN(...) ;

// These take a message after <<.
#define __TORCH_COMPARE(a, operation, b) \
    if (!((a)operation(b))) __TORCH_FAIL(), std::cerr
#define TORCH_CHECK_EQ(a, b) __TORCH_COMPARE(a, ==, b)
#define TORCH_CHECK_NE(a, b) __TORCH_COMPARE(a, !=, b)
#define TORCH_CHECK_LE(a, b) __TORCH_COMPARE(a, <=, b)
#define TORCH_CHECK_LT(a, b) __TORCH_COMPARE(a, <, b)
#define TORCH_CHECK_GE(a, b) __TORCH_COMPARE(a, >=, b)
#define TORCH_CHECK_GT(a, b) __TORCH_COMPARE(a, >, b)
