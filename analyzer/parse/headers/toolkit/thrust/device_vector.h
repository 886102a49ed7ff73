// Thrust's vectors, pointers and most used algorithms.
#ifndef __CUDALINT_THRUST_H
#define __CUDALINT_THRUST_H
#include <cuda_runtime.h>
#include <initializer_list>
#include <iterator>
#include <vector>

namespace thrust {

template <class T> struct device_ptr;
template <class T> struct device_reference {
    T *__address;
    device_ptr<T> operator&() const;
    operator T() const;
    device_reference &operator=(const T &), &operator+=(const T &);
};

template <class T> struct device_ptr {
    typedef T value_type, *pointer;
    typedef device_reference<T> reference;
    typedef ptrdiff_t difference_type;
    typedef std::random_access_iterator_tag iterator_category;
    device_ptr();
    explicit device_ptr(T *ptr);
    T *get() const;
    reference operator*() const, operator[](ptrdiff_t) const;
    device_ptr operator+(ptrdiff_t) const, operator-(ptrdiff_t) const, &operator++();
    ptrdiff_t operator-(const device_ptr &) const;
    bool operator==(const device_ptr &) const, operator!=(const device_ptr &) const;
    T *__address;
};
template <class T> device_ptr<T> device_pointer_cast(T *ptr);
template <class T> T *raw_pointer_cast(device_ptr<T> ptr);
template <class T> T *raw_pointer_cast(T *ptr);

#define __THRUST_VECTOR(name, Other, Pointer, ConstPointer, Reference) \
    template <class T, class Allocator> struct name { \
        typedef T value_type; \
        typedef Pointer iterator; \
        name(); \
        explicit name(size_t n); \
        name(size_t n, const T &value); \
        name(const name &); \
        template <class OtherAllocator> name(const Other<T, OtherAllocator> &); \
        name(const std::vector<T> &); \
        name(std::initializer_list<T>); \
        template <class Iterator, class = typename std::iterator_traits<Iterator>::value_type> \
        name(Iterator first, Iterator last); \
        ~name(); \
        name &operator=(const name &); \
        size_t size() const; \
        bool empty() const; \
        void resize(size_t n), resize(size_t n, const T &value), reserve(size_t n), \
            push_back(const T &value), clear(), swap(name &other); \
        Pointer data(), begin(), end(); \
        ConstPointer data() const; \
        ConstPointer begin() const; \
        ConstPointer end() const; \
        Reference operator[](size_t i) const; \
        Reference back() const; \
        T *__elements; \
        size_t __size, __capacity; \
    };
template <class T> using __pointer = T *;
template <class T, class Allocator = std::allocator<T>> struct host_vector;
template <class T> struct device_allocator {};
template <class T, class Allocator = device_allocator<T>> struct device_vector;
__THRUST_VECTOR(device_vector, host_vector, device_ptr<T>, device_ptr<const T>, device_reference<T>)
__THRUST_VECTOR(host_vector, device_vector, __pointer<T>, __pointer<const T>, T &)

struct __policy {
    __policy on(cudaStream_t stream) const;
};
constexpr __policy host, device, seq;
namespace cuda {
constexpr __policy par;
}

#define __THRUST_FUNCTOR(name, Result) \
    template <class T = void> struct name { \
        template <class U> Result operator()(const U &, const U &) const; \
    };
__THRUST_FUNCTOR(plus, U)
__THRUST_FUNCTOR(minus, U)
__THRUST_FUNCTOR(multiplies, U)
__THRUST_FUNCTOR(maximum, U)
__THRUST_FUNCTOR(minimum, U)
__THRUST_FUNCTOR(less, bool)
__THRUST_FUNCTOR(greater, bool)

#define __THRUST_ALGORITHM(Result, name) \
    template <class Iterator, class... Rest> Result name(Iterator first, Iterator last, Rest...); \
    template <class Iterator, class... Rest> Result name(__policy, Iterator first, Iterator last, Rest...);
__THRUST_ALGORITHM(void, copy)
__THRUST_ALGORITHM(void, fill)
__THRUST_ALGORITHM(void, sequence)
__THRUST_ALGORITHM(void, generate)
__THRUST_ALGORITHM(void, transform)
__THRUST_ALGORITHM(void, for_each)
__THRUST_ALGORITHM(void, sort)
__THRUST_ALGORITHM(void, sort_by_key)
__THRUST_ALGORITHM(void, inclusive_scan)
__THRUST_ALGORITHM(void, exclusive_scan)
__THRUST_ALGORITHM(Iterator, min_element)
__THRUST_ALGORITHM(Iterator, max_element)
__THRUST_ALGORITHM(ptrdiff_t, count)
__THRUST_ALGORITHM(ptrdiff_t, count_if)
__THRUST_ALGORITHM(typename std::iterator_traits<Iterator>::value_type, reduce)

} // namespace thrust
#endif
