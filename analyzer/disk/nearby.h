// Looks for a missing header around a file, so that its folder can be suggested.
#pragma once

// The folder to give to -I, or NULL.
char *find_nearby(const char *header, const char *linted_path);
