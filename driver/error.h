// Errors and remarks for the user, as opposed to findings.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Sets `error` and returns false, so that a caller can write `return fail(...)`.
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Fails with "unknown KIND 'NAME'", and the nearest of `known` (which ends in NULL) or else all of them.
bool fail_unknown(GError **error, const char *kind, const char *name, const char *const *known);

// Prints "cudalint: LEVEL: ..." on standard error.
void tell(const char *level, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Appends text from a user's file or file name as valid UTF-8 that can't steer a terminal or reorder what it
// shows. A control or bidirectional character is written as its code, such as <U+001B>.
void append_printable(GString *out, const char *text, size_t length);
void append_printable_line(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
