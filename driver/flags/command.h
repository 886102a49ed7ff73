// Translates a compiler's command line, nvcc's or clang's, into the little that decides how a file parses.
// The wrapper, the flags after `--`, the settings and the compile database all come through here.
#pragma once

#include "driver/flags/architectures.h"
#include "driver/flags/compilers.h"

#include <glib.h>
#include <stdbool.h>

// nvcc splits values at commas and strips a level of quoting; clang takes them as they are.
typedef enum { DIALECT_NVCC, DIALECT_CLANG } Dialect;

typedef enum { LANGUAGE_CUDA, LANGUAGE_CXX, LANGUAGE_C } Language;

typedef struct {
    // Of char *, each a whole clang flag with any path made absolute and attached: -I/x, -isystem/x,
    // -iquote/x, -idirafter/x, -include/x.h, -imacros/x.h, -DX=1, -UX, -std=c++17.
    GPtrArray *flags;
    guint host_flag_count;      // How many of `flags`, the first ones, came through -Xcompiler.
    GPtrArray *host_switches;   // Of char *: clang's flags for the likes of -O2, -fopenmp and -mavx2.
    GPtrArray *include_folders; // Of char *: those that `flags` names.
    GPtrArray *sources;         // Of char *: the CUDA files compiled, absolute.
    GPtrArray *host_sources;    // Of char *: the C and C++ files compiled, absolute.
    bool compiles_c_as_cxx;     // Whatever the suffix, as g++ and `-x c++` do.
    Language language;          // What the job's file is parsed as; see command_set_language.
    const char *header_tree;    // Interned: where to seek the headers that `flags` don't lead to; or NULL.
    char *output;               // -o, absolute; or NULL.
    char *output_folder;        // -odir, absolute; or NULL.
    const char *output_suffix;  // What replaces a source's suffix without -o; NULL when linking.
    const char *linked_name;    // What is linked without -o; NULL for a.out.
    char *cuda_path;            // The toolkit that the command uses, or NULL.
    Architectures *architectures;
    bool asks_per_thread_stream; // By its option; see command_has_per_thread_stream.
    bool reads_torch_headers;    // The real ones.
    bool compiles_stdin;         // As CUDA.
    bool writes_nothing;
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

// The same for the flags in one of nvcc's environment variables. command_add_invocation reads them itself.
bool command_add_variable(CompileCommand *command, const char *variable, const char *directory,
                          GError **error);

// Also tells the worker, through `host_switches`.
void command_set_language(CompileCommand *command, Language language);

// By the option or by the macro.
bool command_has_per_thread_stream(const CompileCommand *command);

// The files that the command writes, as absolute paths.
GStrv command_outputs(const CompileCommand *command, const char *directory);
