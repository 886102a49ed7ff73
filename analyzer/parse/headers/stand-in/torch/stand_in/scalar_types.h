// The types of a tensor's elements, and the C++ type of each.
#pragma once
#include "numbers.h"

#include <string_view>
#include <type_traits>

// The numbers are PyTorch's. The gaps are its quantised and packed types.
#define __TORCH_SCALAR_TYPES(X) \
    X(Byte, 0, uint8_t) \
    X(Char, 1, int8_t) \
    X(Short, 2, int16_t) \
    X(Int, 3, int) \
    X(Long, 4, int64_t) \
    X(Half, 5, c10::Half) \
    X(Float, 6, float) \
    X(Double, 7, double) \
    X(ComplexHalf, 8, c10::complex<c10::Half>) \
    X(ComplexFloat, 9, c10::complex<float>) \
    X(ComplexDouble, 10, c10::complex<double>) \
    X(Bool, 11, bool) \
    X(QInt8, 12, c10::qint8) \
    X(QUInt8, 13, c10::quint8) \
    X(QInt32, 14, c10::qint32) \
    X(BFloat16, 15, c10::BFloat16) \
    X(Float8_e5m2, 23, c10::Float8_e5m2) \
    X(Float8_e4m3fn, 24, c10::Float8_e4m3fn) \
    X(Float8_e5m2fnuz, 25, c10::Float8_e5m2fnuz) \
    X(Float8_e4m3fnuz, 26, c10::Float8_e4m3fnuz) \
    X(UInt16, 27, uint16_t) \
    X(UInt32, 28, uint32_t) \
    X(UInt64, 29, uint64_t) \
    X(Float8_e8m0fnu, 44, c10::Float8_e8m0fnu) \
    X(Float4_e2m1fn_x2, 45, c10::Float4_e2m1fn_x2)

namespace c10 {
#define __TORCH_WRAPPED_INTEGER(Type, Integer) \
    struct Type { \
        using underlying = Integer; \
        Integer val_; \
    };
__TORCH_WRAPPED_INTEGER(qint8, int8_t)
__TORCH_WRAPPED_INTEGER(quint8, uint8_t)
__TORCH_WRAPPED_INTEGER(qint32, int32_t)
__TORCH_WRAPPED_INTEGER(Float4_e2m1fn_x2, uint8_t)

#define __TORCH_ENUMERATOR(name, number, T) name = number,
enum class ScalarType : int8_t { __TORCH_SCALAR_TYPES(__TORCH_ENUMERATOR) Undefined, NumOptions };

template <class T> struct CppTypeToScalarType;
namespace impl {
template <ScalarType> struct ScalarTypeToCPPType;
template <ScalarType Type> using ScalarTypeToCPPTypeT = typename ScalarTypeToCPPType<Type>::type;
} // namespace impl

#define __TORCH_LINK_TYPES(name, number, T) \
    constexpr ScalarType k##name = ScalarType::name; \
    template <> struct impl::ScalarTypeToCPPType<k##name> { \
        using type = T; \
        static type t; \
    }; \
    template <> struct CppTypeToScalarType<T> : std::integral_constant<ScalarType, k##name> {};
__TORCH_SCALAR_TYPES(__TORCH_LINK_TYPES)

const char *toString(ScalarType type);
size_t elementSize(ScalarType type);
bool isFloatingType(ScalarType type), isReducedFloatingType(ScalarType type), isComplexType(ScalarType type),
    isFloat8Type(ScalarType type), isSignedType(ScalarType type),
    isIntegralType(ScalarType type, bool includeBool = false), canCast(ScalarType from, ScalarType to);
ScalarType promoteTypes(ScalarType a, ScalarType b), toRealValueType(ScalarType type),
    toComplexType(ScalarType type);
std::ostream &operator<<(std::ostream &stream, ScalarType type);
} // namespace c10

namespace caffe2 {
struct TypeMeta {
    template <class T> static TypeMeta Make();
    template <class T> bool Match() const;
    size_t itemsize() const;
    std::string_view name() const;
    ScalarType toScalarType() const;
};
bool operator==(const TypeMeta &a, const TypeMeta &b), operator!=(const TypeMeta &a, const TypeMeta &b);
std::ostream &operator<<(std::ostream &stream, TypeMeta type);
} // namespace caffe2

namespace c10 {
bool operator==(ScalarType a, caffe2::TypeMeta b), operator==(caffe2::TypeMeta a, ScalarType b),
                                                   operator!=(ScalarType a, caffe2::TypeMeta b),
                                                   operator!=(caffe2::TypeMeta a, ScalarType b);
ScalarType typeMetaToScalarType(caffe2::TypeMeta type);
caffe2::TypeMeta scalarTypeToTypeMeta(ScalarType type);

struct Scalar {
    Scalar();
    template <class T, class = std::enable_if_t<std::is_convertible_v<T, double> || is_complex<T>::value>>
    Scalar(T value);
    template <class T> T to() const;
    double toDouble() const;
    float toFloat() const;
    int64_t toLong() const;
    int toInt() const;
    bool toBool() const, isFloatingPoint() const, isIntegral(bool includeBool = false) const;
    ScalarType type() const;
};
std::ostream &operator<<(std::ostream &stream, const Scalar &value);
} // namespace c10

namespace at {
template <class T> struct OpMathType {
    using type = std::conditional_t<std::is_class_v<T> && sizeof(T) <= 2, float, T>;
};
template <class T> using opmath_type = typename OpMathType<T>::type;

template <class T, bool IsCuda> struct AccumulateType {
    using type =
        std::conditional_t<std::is_integral_v<T> && !std::is_same_v<T, bool>, int64_t,
                           std::conditional_t<std::is_same_v<T, float> && !IsCuda, double, opmath_type<T>>>;
};
template <class T, bool IsCuda> using acc_type = typename AccumulateType<T, IsCuda>::type;
ScalarType toOpMathType(ScalarType type), toAccumulateType(ScalarType type, bool is_cuda);
} // namespace at
