// AT_DISPATCH_V2, whose types are a list. A group of types is a macro for such a list.
#pragma once
#include <torch/stand_in/aten.h>

#define AT_WRAP(...) __VA_ARGS__
#define AT_EXPAND(...) __VA_ARGS__

#define AT_FLOATING_TYPES c10::kDouble, c10::kFloat
#define AT_INTEGRAL_TYPES c10::kByte, c10::kChar, c10::kInt, c10::kLong, c10::kShort
#define AT_BAREBONES_UNSIGNED_TYPES c10::kUInt16, c10::kUInt32, c10::kUInt64
#define AT_INTEGRAL_TYPES_V2 AT_INTEGRAL_TYPES, AT_BAREBONES_UNSIGNED_TYPES
#define AT_COMPLEX_TYPES c10::kComplexDouble, c10::kComplexFloat
#define AT_FLOAT8_TYPES \
    c10::kFloat8_e5m2, c10::kFloat8_e5m2fnuz, c10::kFloat8_e4m3fn, c10::kFloat8_e4m3fnuz, c10::kFloat8_e8m0fnu
#define AT_ALL_TYPES AT_INTEGRAL_TYPES, AT_FLOATING_TYPES
#define AT_ALL_TYPES_AND_COMPLEX AT_ALL_TYPES, AT_COMPLEX_TYPES

// A macro can't call itself, so each case leaves the call for the next one to a later scan.
#define __TORCH_SCAN3(...) AT_EXPAND(AT_EXPAND(AT_EXPAND(__VA_ARGS__)))
#define __TORCH_SCAN12(...) __TORCH_SCAN3(__TORCH_SCAN3(__TORCH_SCAN3(__VA_ARGS__)))
#define __TORCH_SCANS(...) __TORCH_SCAN12(__TORCH_SCAN12(__VA_ARGS__))
#define __TORCH_CALL ()
#define __TORCH_NEXT_CASES() __TORCH_CASES
#define __TORCH_CASES(BODY, type, ...) \
    AT_DISPATCH_CASE(type, AT_WRAP BODY) __VA_OPT__(__TORCH_NEXT_CASES __TORCH_CALL(BODY, __VA_ARGS__))
#define __TORCH_ALL_CASES(...) __TORCH_SCANS(__TORCH_CASES(__VA_ARGS__))
#define AT_DISPATCH_V2(TYPE, NAME, BODY, ...) \
    AT_DISPATCH_SWITCH(TYPE, NAME, __TORCH_ALL_CASES((BODY), __VA_ARGS__))
