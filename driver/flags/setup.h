// The flags that a setup.py, or a script that calls PyTorch's `load`, states for its extensions. The file is
// read, never run.
#pragma once

#include "driver/flags/command.h"
#include "driver/options.h"

typedef struct SetupFile SetupFile;

bool is_setup_script(const char *path);

// One that can't be read draws a warning, and has no extensions.
SetupFile *setup_file_read(const char *path, const Options *options);
void setup_file_free(SetupFile *setup);

typedef struct SetupExtension SetupExtension;

// The first extension that has the file among its sources, or NULL.
const SetupExtension *setup_extension_of(const SetupFile *setup, const char *path);

// The extension with the source nearest to the file; NULL if there are none.
const SetupExtension *setup_extension_near(const SetupFile *setup, const char *path);

// Adds the flags with which the extension would compile the file.
bool setup_add_flags(const SetupExtension *extension, const char *path, CompileCommand *command,
                     GError **error);
