#include "analyzer/cuda/routines.h"

#include <glib.h>
#include <string.h>

uint32_t routine_position(const Routine *routine, const char *name) {
    uint32_t position = 1;
    for (const char *word = routine->parameters; name && *word; position++) {
        const size_t length = strcspn(word, " ");
        if (length == strlen(name) && strncmp(word, name, length) == 0) return position;
        word += length + (word[length] == ' ');
    }
    return 0;
}

uint32_t routine_parameter_count(const Routine *routine) {
    uint32_t count = 1;
    for (const char *at = routine->parameters; *at; at++) count += *at == ' ';
    return count;
}

int64_t data_type_bytes(int64_t type) {
    // By the values in library_types.h.
    static const uint8_t BYTES[] = {4, 8, 2, 1, 8, 16, 4, 2, 1, 2, 4,  8, 4,  8, 2,
                                    4, 0, 0, 0, 0, 2,  4, 2, 4, 8, 16, 8, 16, 1, 1};
    return type >= 0 && type < (int64_t)G_N_ELEMENTS(BYTES) ? BYTES[type] : 0;
}
