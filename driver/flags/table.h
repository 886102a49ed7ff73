// The options of nvcc, clang and GCC that change how a file parses, or that take a value which must not be
// mistaken for a source file. Any other option is passed over.
#pragma once

typedef enum {
    FLAG_IGNORED,
    FLAG_FOLDER,  // `meaning` is clang's flag; the value is a folder to search.
    FLAG_HEADER,  // `meaning` is clang's flag; the value is a file to include.
    FLAG_MACRO,   // `meaning` is -D or -U.
    FLAG_BECOMES, // `meaning` is a whole clang flag.
    FLAG_STANDARD,
    FLAG_LANGUAGE,
    FLAG_ARCH,
    FLAG_RELOCATABLE,
    FLAG_STREAM,
    FLAG_TOOLKIT,
    FLAG_OUTPUT,
    FLAG_OUTPUT_FOLDER,
    FLAG_PHASE, // `meaning` is the suffix of what is written.
    FLAG_DEVICE_OBJECT,
    FLAG_ARCHIVE,
    FLAG_NO_COMPILE,
    FLAG_HOST_FLAGS,
    FLAG_OPTIONS_FILE,
} FlagAction;

typedef enum {
    VALUE_NONE,
    VALUE_APART,    // After "=" or in the next argument.
    VALUE_ATTACHED, // Those, or straight after the name.
} FlagValue;

typedef struct {
    const char *names; // Separated by spaces.
    FlagValue value;
    FlagAction action;
    const char *meaning;
} Flag;

// NULL for an option not in the table. `value` becomes the value within `argument`, or NULL.
const Flag *flag_find(const char *argument, const char **value);
