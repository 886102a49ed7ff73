#include "driver/plan/exclusion.h"

#include "driver/files.h"

#include <fnmatch.h>
#include <string.h>

struct Exclusion {
    char *folder;
    GStrv steps;
};

Exclusion *exclusion_new(const char *folder, const char *glob) {
    const char *slash = strchr(glob, '/');
    bool at_any_depth = *glob && (!slash || !slash[1]);
    bool is_absolute = g_path_is_absolute(glob) && g_file_test(glob, G_FILE_TEST_EXISTS);
    g_autofree char *whole =
        g_build_filename(is_absolute ? "/" : folder, at_any_depth ? "**" : ".", glob, NULL);
    g_autofree char *plain = g_canonicalize_filename(whole, NULL);

    // The folder's own name is no glob, and ".." in the glob may have led out of it.
    Exclusion *exclusion = g_new(Exclusion, 1);
    exclusion->folder = g_strdup(folder);
    while (!path_below(exclusion->folder, plain)) *strrchr(exclusion->folder, '/') = '\0';
    exclusion->steps = g_strsplit(path_below(exclusion->folder, plain), "/", -1);
    return exclusion;
}

void exclusion_free(Exclusion *exclusion) {
    g_free(exclusion->folder);
    g_strfreev(exclusion->steps);
    g_free(exclusion);
}

static bool steps_match(char *const *steps, char *const *names) {
    if (!*steps) return true;
    if (!*names) return false;
    if (g_str_equal(*steps, "**")) return steps_match(steps + 1, names) || steps_match(steps, names + 1);
    return fnmatch(*steps, *names, 0) == 0 && steps_match(steps + 1, names + 1);
}

bool exclusion_matches(const Exclusion *exclusion, const char *path) {
    const char *below = path_below(exclusion->folder, path);
    if (!below) return false;
    g_auto(GStrv) names = g_strsplit(below, "/", -1);
    return steps_match(exclusion->steps, names);
}
