// A baseline on disk: a list of entries, each a JSON object whose fields docs/settings.md describes.
#pragma once

#include "driver/filter/diagnostic.h"
#include "driver/filter/fingerprint.h"

// The entries. With `may_be_new`, a file that is missing or empty has none.
json_t *baseline_file_read(const char *path, bool may_be_new, GError **error);

// `entries` is of json_t *, and is sorted here.
bool baseline_file_write(const char *path, GPtrArray *entries, GError **error);

// `folder` is the baseline's, resolved.
json_t *entry_new(const Diagnostic *diagnostic, const char *folder, Sources *sources,
                  Fingerprints *fingerprints);

// NULL if the entry has no such field.
const char *entry_field(const json_t *entry, const char *key);

// The file that an entry's `name` stands for, or NULL if it is gone.
char *entry_path(const char *folder, const char *name);
