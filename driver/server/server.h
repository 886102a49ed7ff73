// `cudalint server`: the Language Server Protocol on standard input and output.
#pragma once

#include <glib.h>

int server_command(char **argv, GError **error);
