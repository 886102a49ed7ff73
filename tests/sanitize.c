// Linked into every executable of a sanitized build. GLib leaks its table of interned strings on purpose each
// time that it grows, and has no frame pointers by which a suppression could tell that leak from ours.
#include <glib.h>
#include <stdio.h>

const char *g_intern_string(const char *string) {
    static GMutex lock;
    static GStringChunk *strings;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!strings) strings = g_string_chunk_new(BUFSIZ);
    return string ? g_string_chunk_insert_const(strings, string) : NULL;
}
