// What a class's member is given in place of a type from a missing header. It is larger than most such types.
#pragma clang system_header

struct __cudalint_unknown {
    long __bytes[8];
#ifdef __cplusplus
    __cudalint_unknown() {}
    template <class... Arguments> __cudalint_unknown(Arguments...);
    template <class T> operator T() const;
#endif
};
