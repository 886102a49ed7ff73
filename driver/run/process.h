// What the driver does with any process that it starts.
#pragma once

#include <glib.h>

// Runs in the child, with a pointer to its parent's pid_t. The child then never outlives the parent, and its
// crash leaves no core file in the project.
void process_prepare_child(void *parent);

// Ours, with settings for the allocator unless the user has given some.
GStrv process_worker_environment(void);

// Of GPid.
GArray *process_children(GPid pid);

// Kills a child, and waits for it. Returns its status.
int process_end(GPid child);
