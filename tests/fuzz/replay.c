// Runs a fuzz target once on each file in a folder, in builds that have no libFuzzer.
#include "tests/fuzz/fuzz.h"

#include "driver/files.h"

#include <stdio.h>

int main(int argc, char **argv) {
    g_autoptr(GPtrArray) names = argc == 2 ? list_folder(argv[1], NULL) : NULL;
    if (!names || names->len == 0) g_error("expected a folder of inputs");
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(argv[1], names->pdata[i], NULL);
        g_autofree char *input = NULL;
        size_t size = 0;
        if (!g_file_get_contents(path, &input, &size, NULL)) g_error("cannot read %s", path);
        puts(path);
        LLVMFuzzerTestOneInput((const uint8_t *)input, size);
    }
    return 0;
}
