// {fmt}'s functions that format and print. Each only reads its arguments.
#pragma once
#include <cstdio>
#include <string>

namespace fmt {
template <class... Arguments> std::string format(const Arguments &...);
template <class... Arguments> void print(const Arguments &...);
template <class... Arguments> void println(const Arguments &...);
template <class... Arguments> std::string join(const Arguments &...);
template <class T> std::string to_string(const T &value);
template <class T> const void *ptr(const T &pointer);
std::string runtime(const std::string &text);
} // namespace fmt
