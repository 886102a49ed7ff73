// One file of the cache: the MD5 of its body, in hex, and then the body.
#pragma once

#include <glib.h>

// NULL if it is missing or damaged.
GBytes *cache_entry_read(const char *path);
void cache_entry_write(const char *path, GBytes *body);
