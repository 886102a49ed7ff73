// The options of nvcc, clang and GCC that change how a file parses, or that take a value which must not be
// mistaken for a source file. Any other option is passed over.
#pragma once

typedef enum {
    FLAG_IGNORED,
    FLAG_FOLDER,      // `meaning` is clang's flag; the value is a folder to search.
    FLAG_HEADER,      // `meaning` is clang's flag; the value is a file to include.
    FLAG_MACRO,       // `meaning` is -D or -U.
    FLAG_FEATURE,     // `meaning` defines nvcc's macro for it.
    FLAG_HOST_SWITCH, // `meaning` is clang's flags for it; NULL if clang spells it alike.
    FLAG_OPTIMIZE,
    FLAG_TEMPLATE_DEPTH,
    FLAG_STANDARD,
    FLAG_LANGUAGE,
    FLAG_ARCH,
    FLAG_CODE,
    FLAG_ARCH_AND_CODE,
    FLAG_OFFLOAD_ARCH,
    FLAG_RELOCATABLE,
    FLAG_STREAM,
    FLAG_TOOLKIT,
    FLAG_OUTPUT,
    FLAG_OUTPUT_FOLDER,
    FLAG_PHASE, // `meaning` is the suffix of what is written.
    FLAG_DEVICE_OBJECT,
    FLAG_LINK, // `meaning` is the name of what is written.
    FLAG_NO_OUTPUT,
    FLAG_NO_COMPILE,
    FLAG_HOST_FLAGS,
    FLAG_PREPROCESSOR_FLAGS,
    FLAG_OPTIONS_FILE,
} FlagAction;

typedef enum {
    VALUE_NONE,
    VALUE_APART,    // After "=" or in the next argument.
    VALUE_ATTACHED, // Those, or straight after the name.
    VALUE_FOR_NVCC, // As VALUE_ATTACHED, but only nvcc looks in the next argument.
} FlagValue;

typedef struct {
    const char *names; // Separated by spaces.
    FlagValue value;
    FlagAction action;
    const char *meaning;
} Flag;

// NULL for an option not in the table. `value` becomes the value within `argument`, or NULL.
const Flag *flag_find(const char *argument, const char **value);
