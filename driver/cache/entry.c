#include "driver/cache/entry.h"

#include "driver/cache/folder.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

enum { CHECKSUM_LENGTH = 32 };

GBytes *cache_entry_read(const char *path) {
    char *bytes = NULL;
    size_t length = 0;
    if (!g_file_get_contents(path, &bytes, &length, NULL)) return NULL;
    g_autoptr(GBytes) whole = g_bytes_new_take(bytes, length);
    if (length < CHECKSUM_LENGTH) return NULL;
    g_autoptr(GBytes) body = g_bytes_new_from_bytes(whole, CHECKSUM_LENGTH, length - CHECKSUM_LENGTH);
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, body);
    if (strncmp(checksum, bytes, CHECKSUM_LENGTH) != 0) return NULL;
    utimensat(AT_FDCWD, path, NULL, 0); // Trimming drops what was used longest ago.
    return g_steal_pointer(&body);
}

void cache_entry_write(const char *path, GBytes *body) {
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, body);
    g_autoptr(GString) bytes = g_string_new(checksum);
    g_string_append_len(bytes, g_bytes_get_data(body, NULL), (gssize)g_bytes_get_size(body));
    cache_write(path, bytes->str, bytes->len);
}
