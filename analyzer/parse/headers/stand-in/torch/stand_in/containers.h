// c10's views and containers, and the parts of the C++ library that its headers bring along.
#pragma once
#include "macros.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cfloat>
#include <climits>
#include <cstdint>
#include <cstring>
#include <functional>
#include <iomanip>
#include <iostream>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>

// Takes the arguments of the functions that no rule models, whose exact signatures would only add length.
struct __anything {
    __anything();
    template <class T> __anything(const T &);
    __anything(std::initializer_list<__anything>);
};
#define __ANY_ARGUMENTS \
    (__anything = {}, __anything = {}, __anything = {}, __anything = {}, __anything = {}, __anything = {}, \
     __anything = {}, __anything = {}, __anything = {})

namespace c10 {
using std::make_optional, std::nullopt, std::nullopt_t, std::optional, std::string_view;

template <class T> struct ArrayRef {
    using value_type = T;
    using iterator = const T *;
    using const_iterator = const T *;
    ArrayRef();
    ArrayRef(const T &one);
    ArrayRef(const T *data, size_t length);
    ArrayRef(const T *begin, const T *end);
    ArrayRef(const std::initializer_list<T> &items);
    template <class Allocator> ArrayRef(const std::vector<T, Allocator> &items);
    template <size_t N> ArrayRef(const std::array<T, N> &items);
    template <size_t N> ArrayRef(const T (&items)[N]);
    const T &operator[](size_t index) const, &at(size_t index) const, &front() const, &back() const;
    const T *data() const, *begin() const, *end() const, *cbegin() const, *cend() const;
    std::reverse_iterator<const T *> rbegin() const, rend() const;
    size_t size() const;
    bool empty() const, equals(ArrayRef other) const;
    ArrayRef slice(size_t start) const, slice(size_t start, size_t length) const;
    std::vector<T> vec() const;

  private:
    const T *Data;
    size_t Length;
};
#define __TORCH_LIST_COMPARISON(operation) \
    template <class T> bool operator operation(ArrayRef<T> a, ArrayRef<T> b); \
    template <class T> bool operator operation(const std::vector<T> &a, ArrayRef<T> b); \
    template <class T> bool operator operation(ArrayRef<T> a, const std::vector<T> &b);
__TORCH_LIST_COMPARISON(==)
__TORCH_LIST_COMPARISON(!=)
template <class T> std::ostream &operator<<(std::ostream &stream, ArrayRef<T> list);
using IntArrayRef = ArrayRef<int64_t>;
using IntList = IntArrayRef;
using OptionalIntArrayRef = optional<IntArrayRef>;
using SymInt = int64_t;
using SymIntArrayRef = IntArrayRef;

template <class T, unsigned N = 0> using SmallVector = std::vector<T>;
template <class T> using List = std::vector<T>;
using DimVector = SmallVector<int64_t>;

template <class T> struct intrusive_ptr {
    T *get() const, *operator-> () const, &operator*() const;
    explicit operator bool() const;
};
template <class T, class... Arguments> intrusive_ptr<T> make_intrusive(Arguments &&...);
template <class T> struct MaybeOwned {
    const T *operator->() const, &operator*() const;
};

template <class I> struct integer_iterator {
    I operator*() const;
    integer_iterator &operator++();
    bool operator==(const integer_iterator &) const, operator!=(const integer_iterator &) const;
};
template <class I> struct integer_range {
    integer_iterator<I> begin() const, end() const;
};
template <class I> integer_range<I> irange(I end);
template <class First, class I> integer_range<I> irange(First begin, I end);

template <class Container> int64_t multiply_integers(const Container &numbers);
template <class Iterator> int64_t multiply_integers(Iterator begin, Iterator end);
int64_t maybe_wrap_dim(int64_t dim, int64_t rank, bool wrap_scalar = true);
} // namespace c10

namespace at {
template <class T> T ceil_div(T a, T b);
template <class T> T round_up(T a, T b);
template <class Body> void parallel_for(int64_t begin, int64_t end, int64_t grain_size, const Body &body);
int get_num_threads(), get_thread_num();
} // namespace at
