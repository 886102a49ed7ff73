// The headers that an installed copy carries beside its libclang. Free each result.
#pragma once

// The folder of Clang's own headers, such as include/stddef.h: the bundled one, else where the build found
// it.
char *clang_resource_dir(void);

// The bundled headers of the C++ library. NULL if there are none, or the machine's own will do.
char *needed_cxx_library_dir(void);
