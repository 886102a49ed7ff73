#include "analyzer/parse/globs.h"

#include <glib.h>

bool matches_any(const char *const *patterns, const char *text) {
    for (; *patterns; patterns++)
        if (g_pattern_match_simple(*patterns, text)) return true;
    return false;
}
