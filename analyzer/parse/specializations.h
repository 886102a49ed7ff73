// nvcc lets a function template and its explicit specialisation or instantiation differ in __host__,
// __device__ and
// __global__. Clang wants the same on both, so one is given what only the other has.
#pragma once

#include "analyzer/parse/errors.h"

// A piece of a file that is to be read with `replacement` in its place, where %s stands for the piece.
typedef struct {
    CXFile file;
    unsigned offset, length;
    const char *replacement;
} Respelling;

// Of Respelling: those that would cure `error`, if it is such a mismatch.
GArray *specialization_respellings(const ParseError *error);
