#include "driver/flags/installed_torch.h"

#include "driver/error.h"
#include "driver/files.h"

#include <string.h>

#define CHOICE_VARIABLE "CUDALINT_TORCH"

static bool holds(const char *folder, const char *name) {
    g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : NULL;
    return path && g_file_test(path, G_FILE_TEST_EXISTS);
}

bool folder_holds_torch_headers(const char *folder) {
    return holds(folder, "torch/extension.h") || holds(folder, "ATen/ATen.h");
}

// Empty if it can't be read.
static char *text_of(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

// The names in PREFIX/FOLDER such as python3.12.
static GPtrArray *versions_in(const char *prefix, const char *folder) {
    g_autofree char *path = g_build_filename(prefix, folder, NULL);
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    GPtrArray *versions = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_str_has_prefix(name, "python3")) g_ptr_array_add(versions, g_strdup(name));
    g_ptr_array_sort(versions, compare_names);
    return versions;
}

static char *prefix_of_program(const char *program) {
    return g_canonicalize_filename("../..", program);
}

// That of the Python from which a virtual environment was made, or NULL.
static char *base_prefix(const char *prefix) {
    g_autofree char *settings = text_of(prefix, "pyvenv.cfg");
    g_auto(GStrv) parts =
        g_regex_split_simple("^home *= *(/[^\r\n]*)", settings, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    return g_strv_length(parts) > 1 ? g_canonicalize_filename("..", parts[1]) : NULL;
}

// Any version's serve, as nothing is compiled. `prefix` may be NULL.
static char *find_python_headers(const char *prefix) {
    g_autofree char *base = prefix ? base_prefix(prefix) : NULL;
    const char *const prefixes[] = {prefix, base, "/usr/local", "/usr"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        g_autoptr(GPtrArray) versions = prefixes[i] ? versions_in(prefixes[i], "include") : NULL;
        for (guint j = 0; versions && j < versions->len; j++) {
            g_autofree char *folder = g_build_filename(prefixes[i], "include", versions->pdata[j], NULL);
            if (holds(folder, "Python.h")) return g_steal_pointer(&folder);
        }
    }
    return NULL;
}

static InstalledTorch *torch_at(const char *headers, const char *prefix) {
    if (!folder_holds_torch_headers(headers)) return NULL;
    g_autofree char *aten = text_of(headers, "ATen/ATen.h");
    InstalledTorch *torch = g_new(InstalledTorch, 1);
    *torch = (InstalledTorch){g_strdup(path_identity(headers)), find_python_headers(prefix),
                              strstr(aten, "#error C++20") != NULL};
    return torch;
}

static InstalledTorch *torch_under(const char *prefix) {
    static const char *const package_folders[] = {"site-packages", "dist-packages"};
    if (!prefix || !*prefix) return NULL;
    g_autoptr(GPtrArray) versions = versions_in(prefix, "lib");
    InstalledTorch *torch = NULL;
    for (guint i = 0; i < versions->len; i++)
        for (size_t j = 0; !torch && j < G_N_ELEMENTS(package_folders); j++) {
            g_autofree char *headers = g_build_filename(prefix, "lib", versions->pdata[i], package_folders[j],
                                                        "torch/include", NULL);
            torch = torch_at(headers, prefix);
        }
    return torch;
}

static InstalledTorch *torch_of_python_on_path(void) {
    g_autofree char *program = g_find_program_in_path("python3");
    if (!program) return NULL;
    g_autofree char *absolute = g_canonicalize_filename(program, NULL);
    g_autofree char *prefix = prefix_of_program(absolute);
    if (holds(prefix, "pyvenv.cfg")) return torch_under(prefix);
    g_autofree char *real_prefix = prefix_of_program(path_identity(program));
    g_autofree char *user_prefix = g_build_filename(g_get_home_dir(), ".local", NULL);
    InstalledTorch *torch = torch_under(user_prefix);
    // The system's pip installs there.
    if (!torch && g_str_equal(real_prefix, "/usr")) torch = torch_under("/usr/local");
    return torch ? torch : torch_under(real_prefix);
}

// NULL if the user made no choice.
static const char *choice(void) {
    const char *value = g_getenv(CHOICE_VARIABLE);
    return value && *value ? value : NULL;
}

// The variable may name the package or its include folder.
static char *chosen_headers(void) {
    return g_build_filename(choice(), folder_holds_torch_headers(choice()) ? NULL : "include", NULL);
}

bool installed_torch_check_choice(GError **error) {
    if (!choice() || g_str_equal(choice(), "none")) return true;
    g_autofree char *headers = chosen_headers();
    return folder_holds_torch_headers(headers) ||
           fail(error,
                CHOICE_VARIABLE " is %s, which has no include/torch/extension.h; name the folder of "
                                "the torch package, or 'none'",
                choice());
}

InstalledTorch *installed_torch_find(const char *project_environment) {
    if (choice()) {
        g_autofree char *headers = g_str_equal(choice(), "none") ? NULL : chosen_headers();
        return torch_at(headers, g_getenv("VIRTUAL_ENV"));
    }
    const char *const prefixes[] = {g_getenv("VIRTUAL_ENV"), project_environment, g_getenv("CONDA_PREFIX")};
    InstalledTorch *torch = NULL;
    for (size_t i = 0; !torch && i < G_N_ELEMENTS(prefixes); i++) torch = torch_under(prefixes[i]);
    return torch ? torch : torch_of_python_on_path();
}

void installed_torch_free(InstalledTorch *torch) {
    if (!torch) return;
    g_free(torch->headers);
    g_free(torch->python_headers);
    g_free(torch);
}

bool installed_torch_is_usable(const InstalledTorch *torch, const char *toolkit_headers) {
    const struct {
        const char *includer, *folder, *header;
    } needs[] = {
        {"torch/csrc/python_headers.h", torch->python_headers, "Python.h"},
        // A build for the CPU lacks this one.
        {"c10/cuda/CUDAMacros.h", torch->headers, "c10/cuda/impl/cuda_cmake_macros.h"},
        {"ATen/cuda/CUDAContext.h", toolkit_headers, "cublas_v2.h"},
        {"ATen/cuda/CUDAContext.h", toolkit_headers, "cusolverDn.h"},
        {"ATen/cuda/CUDAContext.h", toolkit_headers, "cusparse.h"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(needs); i++)
        if (holds(torch->headers, needs[i].includer) && !holds(needs[i].folder, needs[i].header))
            return false;
    return true;
}
