// The GPUs that a command builds for. nvcc compiles the source once for each virtual architecture, which
// decides its macros, and assembles that for real ones, which decide the hardware's limits.
#pragma once

#include <glib.h>

typedef struct Architectures Architectures;

Architectures *architectures_new(void);
void architectures_free(Architectures *architectures);

void architectures_set_arch(Architectures *architectures, const char *name);  // -arch; the last one counts.
void architectures_add_code(Architectures *architectures, const char *names); // -code
// One -gencode, such as arch=compute_80,code=[sm_80,sm_86].
void architectures_add_pair(Architectures *architectures, const char *specification);
void architectures_add_each(Architectures *architectures, const char *names); // Clang's --offload-arch.

// The virtual architecture that the source is read for, such as 90; 0 when none is named.
unsigned architectures_parsed(const Architectures *architectures);

// Appends the -D flags that nvcc gives that pass, but for __CUDA_ARCH__ itself.
void architectures_define_macros(const Architectures *architectures, GStrvBuilder *flags);

// Of unsigned, rising: the real architectures, and the virtual one of any part that is only PTX.
GArray *architectures_targets(const Architectures *architectures);

// The oldest architecture whose PTX is embedded, which the driver compiles for any newer GPU; 0 for none.
unsigned architectures_oldest_ptx(const Architectures *architectures);
