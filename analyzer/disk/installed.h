// Tells what is installed on the machine from what belongs to a project.
#pragma once

#include <stdbool.h>

// Builds name installed libraries with -I too: a toolkit, the system's, or a Python package such as PyTorch.
bool is_installed_library(const char *folder, const char *linted_path);

// Whether a compiler finds this header with no flags.
bool is_system_header(const char *name);

// Whether this is the name of one of a CUDA toolkit's headers, installed or not.
bool is_toolkit_header(const char *name);
