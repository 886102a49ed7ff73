// Translates a compiler's command line, nvcc's or clang's, into the little that decides how a file parses.
// The wrapper, the flags after `--`, the settings and the compile database all come through here.
#pragma once

#include <glib.h>
#include <stdbool.h>

// nvcc splits values at commas and strips a level of quoting; clang takes them as they are.
typedef enum { DIALECT_NVCC, DIALECT_CLANG } Dialect;

typedef struct {
    // Of char *, each a whole clang flag with any path made absolute and attached: -I/x, -isystem/x,
    // -iquote/x, -idirafter/x, -include/x.h, -imacros/x.h, -DX=1, -UX, -std=c++17, -funsigned-char.
    GPtrArray *flags;
    GPtrArray *include_folders; // Of char *: those that `flags` names.
    GPtrArray *sources;         // Of char *: the CUDA files compiled, absolute.
    char *output;               // -o, absolute; or NULL.
    char *output_folder;        // -odir, absolute; or NULL.
    const char *output_suffix;  // What replaces a source's suffix without -o; NULL when linking.
    char *cuda_path;            // The toolkit that the command uses, or NULL.
    unsigned arch;              // Such as 90; 0 when none is named.
    GArray *targets;            // Of unsigned, rising: the GPUs that it builds for.
    bool per_thread_stream;
    bool makes_archive;
    bool compiles_nothing; // It only preprocesses, or prints a version or help.
} CompileCommand;

CompileCommand *command_new(void);
void command_free(CompileCommand *command);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CompileCommand, command_free)

// Adds `arguments`, whose relative paths start from `directory`. Flags that don't matter to the parse are
// passed over; an options file that can't be read is an error.
bool command_add_flags(CompileCommand *command, const char *const *arguments, Dialect dialect,
                       const char *directory, GError **error);

// The same for a whole command line, which opens with the compiler or a launcher such as ccache.
bool command_add_invocation(CompileCommand *command, const char *const *argv, const char *directory,
                            GError **error);

// Whether `program` is, by its name, a compiler or a launcher of one.
bool is_compiler_or_launcher(const char *program);

// The files that the command writes, as absolute paths.
GStrv command_outputs(const CompileCommand *command, const char *directory);
