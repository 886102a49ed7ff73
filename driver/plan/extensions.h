// What a Python extension's build adds to a file's command: its setup.py's flags, and PyTorch's headers.
#pragma once

#include "driver/job.h"
#include "driver/options.h"

typedef struct Extensions Extensions;

Extensions *extensions_new(const Options *options);
void extensions_free(Extensions *extensions);

// Has `text` stand for what is on disk at `path`.
void extensions_assume(Extensions *extensions, const char *path, const SourceText *text);

// `tree` is the widest folder in which a setup.py or a virtual environment is the project's; NULL for none.

bool extensions_add_setup_flags(Extensions *extensions, const Job *job, const char *tree, GError **error);

// For a file that includes PyTorch and whose flags don't lead there: adds the installed headers, if any, and
// the C++ standard that they or the stand-in need.
void extensions_add_torch(Extensions *extensions, const Job *job, const char *tree);
