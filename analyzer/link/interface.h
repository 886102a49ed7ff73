// What a file gives to other files and needs from them, which tells the driver which files form a program.
#pragma once

#include "analyzer/ir/ir.h"

typedef struct {
    const char *link_name;
    const char *name;  // As it is written; qualified, for a function.
    SourceRange range; // Its definition, or its first use.
    bool is_method, is_kernel;
    bool is_on_device; // A function that a kernel may call, or a variable in device memory.
    bool is_exclusive; // A program can't hold two definitions of it.
} LinkSymbol;

typedef struct {
    GArray *defined, *needed; // Of LinkSymbol.
    bool has_main;
    bool uses_cuda;
} LinkInterface;

// Ask after the analysis: it reads the bodies that were lowered.
LinkInterface link_interface(IrProgram *program);
void link_interface_clear(LinkInterface *interface);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LinkInterface, link_interface_clear)
