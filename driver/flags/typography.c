#include "driver/flags/typography.h"

#include <glib.h>
#include <string.h>

const char *typographic_slip_in(const char *flag) {
    enum { MINUS_SIGN = 0x2212 };
    const char *name = flag + strspn(flag, "-");
    gunichar first = g_utf8_get_char_validated(name, -1);
    if (first == MINUS_SIGN || g_unichar_type(first) == G_UNICODE_DASH_PUNCTUATION)
        return "its dash is not the plain '-'";
    if (g_unichar_type(first) == G_UNICODE_INITIAL_PUNCTUATION) return "its quote is not a plain one";
    return strstr(flag, "\u00A0-") || g_str_has_prefix(flag, "\u00A0") ? "it holds a no-break space" : NULL;
}
