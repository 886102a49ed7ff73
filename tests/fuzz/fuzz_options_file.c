// The text of an options file, read in both dialects. It is called "self", so it can name itself.
#include "tests/fuzz/fuzz.h"

#include "driver/flags/command.h"

#include <glib/gstdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *folder = g_dir_make_tmp("cudalint-fuzz-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "self", NULL);
    g_autofree char *text = g_strndup((const char *)data, size);
    // Without a slash it can name no file outside its folder.
    g_assert_true(g_file_set_contents_full(path, g_strdelimit(text, "/", '_'), -1, G_FILE_SET_CONTENTS_NONE,
                                           0600, NULL));
    static const char *const lines[][4] = {{"nvcc", "-optf", "self"}, {"clang++", "@self"}};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autoptr(CompileCommand) command = command_new();
        g_autoptr(GError) error = NULL;
        bool translated = command_add_invocation(command, lines[i], folder, &error);
        g_assert_true(translated == !error);
    }
    g_remove(path);
    g_remove(folder);
    return 0;
}
