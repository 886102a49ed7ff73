// One parsed file, as the lowering sees it. Only files in analyzer/parse/ include this.
//
// The tree is clang's host pass with __CUDA_ARCH__ defined and every function callable from both sides
// (headers/prelude.h), so:
// - Only attributes that the user wrote are visited, and a definition doesn't inherit __device__ from its
//   declaration. Clang gives no error for a host variable in device code.
// - A launch calls cudaLaunchDevice only directly inside a kernel. In a __device__ function or a lambda it
//   calls __cudaPushCallConfiguration, as on the host: the name doesn't tell the side.
// - threadIdx and blockIdx are `uint3`, blockDim and gridDim `dim3`.
// - A __shared__ variable is thread_local with annotate("shared").
// - System functions may have no body.
#pragma once

#include "analyzer/parse/parse.h"

#include <clang-c/Index.h>
#include <glib.h>
#include <stdbool.h>

CXTranslationUnit unit_translation(const ParsedUnit *unit);

// The CXCursor of each top-level declaration in the user's code, in source order, whether or not it
// came from the header cache. The unit owns the array.
const GArray *unit_user_declarations(const ParsedUnit *unit);

// False for the toolkit's, the C++ library's and cudalint's own headers. Cheap enough to ask of every call.
bool unit_is_user_code(const ParsedUnit *unit, CXCursor cursor);

// Whether an #include could not be found, so that an undeclared name proves nothing.
bool unit_misses_header(const ParsedUnit *unit);

// Tells the unit that a rule reports clang's error at `location`, so that it doesn't make the file partial.
void unit_excuse_error(ParsedUnit *unit, CXSourceLocation location);
