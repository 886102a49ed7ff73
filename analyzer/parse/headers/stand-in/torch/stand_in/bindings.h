// The part of pybind11 with which an extension exports its functions.
#pragma once
#include "containers.h"

#include <unistd.h> // As Python.h does.

namespace pybind11 {
struct object {
    object();
    template <class T> object(const T &value);
    template <class T> T cast() const;
    template <class... Arguments> object operator()(Arguments &&...) const;
    object attr(const char *name) const, operator[](__anything key) const;
    bool is_none() const;
};
using handle = object;
struct none : object {};
#define __PYBIND11_CONTAINER(Type) \
    struct Type : object { \
        using object::object; \
        size_t size() const; \
        const object *begin() const, *end() const; \
        void append(const object &item); \
    };
__PYBIND11_CONTAINER(list)
__PYBIND11_CONTAINER(tuple)
__PYBIND11_CONTAINER(dict)
struct bytes : object {
    bytes(const std::string &text);
    bytes(const char *data, size_t length);
    operator std::string() const;
};
struct buffer_info {
    void *ptr;
    ssize_t itemsize, size, ndim;
    std::string format;
    std::vector<ssize_t> shape, strides;
};
struct array : object {
    enum { c_style = 1, f_style = 2, forcecast = 16 };
    buffer_info request(bool writable = false) const;
    ssize_t size() const, ndim() const, nbytes() const, itemsize() const, shape(ssize_t dim) const,
        strides(ssize_t dim) const;
    const ssize_t *shape() const;
};
template <class T, int Flags = array::forcecast> struct array_t : array {
    array_t __ANY_ARGUMENTS;
    array_t(std::initializer_list<ssize_t> shape);
    const T *data() const;
    T *mutable_data();
};
struct value_error : std::runtime_error {
    using runtime_error::runtime_error;
};
using index_error = value_error;
using type_error = value_error;
template <class T> object cast(const T &value);
template <class T> T cast(const object &value);
template <class... Items> tuple make_tuple(Items &&...);
template <class... Items> void print(Items &&...);

struct arg {
    explicit arg(const char *name);
    template <class T> arg operator=(T &&default_value) const;
    arg &noconvert(bool wanted = true), &none(bool allowed = true);
};
inline namespace literals {
arg operator""_a(const char *name, size_t length);
}
struct kw_only {};
struct module_local {};
struct gil_scoped_release {
    gil_scoped_release();
};
struct gil_scoped_acquire {
    gil_scoped_acquire();
};
template <class... Guards> struct call_guard {};
enum class return_value_policy { automatic, take_ownership, copy, move, reference, reference_internal };
template <class... Parameters, class... Factory> object init(Factory &&...);

template <class... Parameters> struct __overload {
    template <class Result> auto operator()(Result (*function)(Parameters...)) const -> decltype(function);
    template <class Result, class Class>
    auto operator()(Result (Class::*method)(Parameters...)) const -> decltype(method);
};
template <class... Parameters> constexpr __overload<Parameters...> overload_cast{};

class module_ : public object {
  public:
    template <class Function, class... Extra>
    module_ &def(const char *name, Function &&function, const Extra &...extra);
    module_ def_submodule(const char *name, const char *doc = nullptr);
    static module_ import(const char *name);
    object doc() const;
};
using module = module_;

#define __PYBIND11_MEMBER(name) template <class... Arguments> class_ &name(Arguments &&...);
template <class Class, class... Options> struct class_ : object {
    template <class... Extra> class_(const object &scope, const char *name, const Extra &...);
    __PYBIND11_MEMBER(def)
    __PYBIND11_MEMBER(def_static)
    __PYBIND11_MEMBER(def_readonly)
    __PYBIND11_MEMBER(def_readwrite)
    __PYBIND11_MEMBER(def_property)
    __PYBIND11_MEMBER(def_property_readonly)
};
template <class Enum> struct enum_ : class_<Enum> {
    using class_<Enum>::class_;
    enum_ &value(const char *name, Enum value, const char *doc = nullptr), &export_values();
};
} // namespace pybind11
namespace py = pybind11;

#define PYBIND11_MODULE(name, m, ...) void C10_CONCATENATE(pybind11_init_, name)(::pybind11::module_ & m)
