// The files and folders that a lint rests on, each with the stamp that it had. They are polled, since inotify
// hears nothing of other machines on a cluster's file system, and not every editor watches for its servers.
#pragma once

#include "driver/lint.h"

typedef struct Watch Watch;

// In the linter. `paths` was given to files_record_uses, and this adds what the workers read. `lint`
// may be NULL. `started_at` is on the clock of g_get_real_time.
json_t *watch_describe(GHashTable *paths, const Lint *lint, gint64 started_at);

// In the server, from that description.
Watch *watch_new(json_t *description);
void watch_free(Watch *watch);

bool watch_covers(const Watch *watch, const char *identity);

// On the monotonic clock. A long list is looked at less often.
gint64 watch_due_at(const Watch *watch);
bool watch_sees_change(Watch *watch);
