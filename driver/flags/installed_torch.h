// Finds the headers of the PyTorch in the user's environment, by the layout of its folders alone.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *headers;        // torch/include.
    char *python_headers; // NULL if there are none.
    bool needs_cxx20;
} InstalledTorch;

// Fails if CUDALINT_TORCH names a folder without PyTorch's headers.
bool installed_torch_check_choice(GError **error);

// NULL if there is none. `project_environment` is the project's own virtual environment, or NULL.
InstalledTorch *installed_torch_find(const char *project_environment);
void installed_torch_free(InstalledTorch *torch);

// Whether all that its headers include is there. `toolkit_headers` is NULL for the built-in declarations.
bool installed_torch_is_usable(const InstalledTorch *torch, const char *toolkit_headers);

bool folder_holds_torch_headers(const char *folder);
