// Tells compilers and their launchers by name.
#pragma once

#include <stdbool.h>

bool is_nvcc(const char *program);
bool is_cxx_compiler(const char *program); // One that takes a .c file for C++.
bool is_compiler_or_launcher(const char *program);

// The rest of `argv` from the compiler on, past whatever launches it: ccache, `env A=1`, `cd build &&`.
const char *const *skip_launchers(const char *const *argv);

// The root of the toolkit that this nvcc is part of, or NULL. `directory` is where it is run.
char *toolkit_of_nvcc(const char *nvcc, const char *directory);
