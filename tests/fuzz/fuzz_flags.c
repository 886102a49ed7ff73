// A compiler's command line, one argument a line. Whatever it is, only plain flags may reach clang.
#include "tests/fuzz/fuzz.h"

#include "driver/flags/command.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup((const char *)data, size);
    // Without a slash it can name no file outside its folder, which doesn't exist.
    g_auto(GStrv) argv = g_strsplit(g_strdelimit(text, "/", '_'), "\n", -1);
    g_autoptr(CompileCommand) command = command_new();
    g_autoptr(GError) error = NULL;
    bool translated = command_add_invocation(command, (const char *const *)argv, "/nonexistent", &error);
    g_assert_true(translated == !error);
    for (guint i = 0; i < command->flags->len; i++)
        g_assert_true(g_regex_match_simple("^-([IDU].|i(system|quote|dirafter|nclude|macros).|std=)",
                                           command->flags->pdata[i], G_REGEX_RAW | G_REGEX_DOTALL, 0));
    g_strfreev(command_outputs(command, "/nonexistent"));
    return 0;
}
