// Joins the modules of a program's files into one IrProgram, by link name and type identity.
#pragma once

#include "analyzer/ir/ir.h"

typedef struct {
    GBytes *module;
    bool per_thread_stream;
    bool is_only_called; // Its functions matter only where they are called, or lead to CUDA.
} LinkInput;

// NULL if a module is damaged. Bodies are read on demand, so the modules must outlive the program.
IrProgram *link_program(const char *file, const LinkInput *inputs, size_t count);
