// A source file's text. Whatever its conditionals, those of its prefix must pair up.
#include "tests/fuzz/fuzz.h"

#include "analyzer/disk/directives.h"
#include "analyzer/parse/arguments.h"
#include "analyzer/parse/prefix.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_auto(Dialect) dialect = dialect_new(&(ParseOptions){.path = "/nowhere/a.cu"}, 0);
    g_autofree char *prefix = prefix_build(&dialect, "/nowhere/a.cu", (const char *)data, size, G_MAXSIZE);
    // A literal or a comment that is left open, or a spliced line, hides the lines after it.
    if (!prefix || strpbrk(prefix, "\\*R")) return 0;
    g_autoptr(GArray) directives = directives_scan(prefix, strlen(prefix));
    int depth = 0;
    for (guint i = 0; i < directives->len; i++) {
        const char *name = g_array_index(directives, Directive, i).name;
        depth += g_str_has_prefix(name, "if") - g_str_equal(name, "endif");
        g_assert_true(depth >= 0);
    }
    g_assert_true(depth == 0);
    return 0;
}
