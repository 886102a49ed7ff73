"""Makes a source that CuPy gives to NVRTC parse as one for nvcc does, with or without CuPy's headers."""
from __future__ import annotations

import re

import strings
from literals import Text

# NVRTC has no standard headers, so sources for it declare these themselves.
OWN_INTEGER = r"\btypedef[\w\s]*\b(?P<integer>u?int(?:8|16|32|64|ptr)_t|s?size_t|ptrdiff_t)\s*;"
INCLUDE = r"""#[ \t]*include[ \t]*[<"]cupy/(?P<header>complex\.cuh|math_constants\.h)[>"]"""
ARITHMETIC = {"+": "a.re + b.re, a.im + b.im", "-": "a.re - b.re, a.im - b.im",
              "*": "a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re",
              "/": "(a.re * b.re + a.im * b.im) / norm(b), (a.im * b.re - a.re * b.im) / norm(b)"}
COMPLEX = """#ifndef CUDALINT_COMPLEX
#define CUDALINT_COMPLEX
template <class T> struct alignas(2 * sizeof(T)) complex {
  typedef T value_type;
  T re, im;
  complex() = default;
  __device__ complex(T re, T im = 0) : re(re), im(im) {}
  template <class U> __device__ complex(complex<U> z) : re(z.re), im(z.im) {}
  __device__ T real() const { return re; }
  __device__ T imag() const { return im; }
  __device__ void real(T x) { re = x; }
  __device__ void imag(T x) { im = x; }
  friend __device__ T real(complex z) { return z.re; }
  friend __device__ T imag(complex z) { return z.im; }
  friend __device__ T norm(complex z) { return z.re * z.re + z.im * z.im; }
  friend __device__ T abs(complex z) { return hypot(z.re, z.im); }
  friend __device__ T arg(complex z) { return atan2(z.im, z.re); }
  friend __device__ complex conj(complex z) { return {z.re, -z.im}; }
  friend __device__ complex exp(complex z) { return {exp(z.re) * cos(z.im), exp(z.re) * sin(z.im)}; }
  friend __device__ complex operator-(complex z) { return {-z.re, -z.im}; }
  friend __device__ bool operator==(complex a, complex b) { return a.re == b.re && a.im == b.im; }
  friend __device__ bool operator!=(complex a, complex b) { return !(a == b); }
""" + "".join(f"""  friend __device__ complex operator{sign}(complex a, complex b) {{ return {{{parts}}}; }}
  __device__ complex &operator{sign}=(complex b) {{ return *this = *this {sign} b; }}
""" for sign, parts in ARITHMETIC.items()) + "};\n#endif"
STAND_INS = {"complex.cuh": COMPLEX, "math_constants.h": "#include <math_constants.h>"}


def adapted(source: Text) -> Text:
    chars, at = [], 0
    for match in re.finditer(f"{OWN_INTEGER}|{INCLUDE}", source.string):
        if match["integer"]:
            before, after = f"\n#define {match['integer']} own_{match['integer']}\n", ""
        else:
            before = f"#if !__has_include(<cupy/{match['header']}>)\n{STAND_INS[match['header']]}\n#else\n"
            after = "\n#endif"
        place = source.chars[match.start()]
        chars += (source.chars[at:match.start()] + strings.spelled(before, place).chars
                  + source.chars[match.start():match.end()] + strings.spelled(after, place).chars)
        at = match.end()
    return Text(chars + source.chars[at:])
