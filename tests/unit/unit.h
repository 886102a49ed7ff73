// CMocka, with the headers that it needs before it.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

// cudalint has a fail() of its own.
#include <cmocka.h>
#undef fail

#include <glib.h>

#define TEST(name) static void name(G_GNUC_UNUSED void **state)
