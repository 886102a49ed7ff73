// Writing to the user: colour, the progress line, and output that may not get through.
#pragma once

#include "driver/options.h"

bool terminal_wants_color(int fd, ColorChoice choice);

// False, with an error said, if `text` was lost. A reader that has left, as `head` does, is no loss.
bool terminal_write(int fd, const GString *text);

// Adds to a list that commas separate, unless `count` is 0.
void append_count(GString *line, unsigned count, const char *one, const char *many);

typedef struct {
    bool enabled, shown;
    gint64 next_at;
} Progress;

// The line appears only on a terminal, and only once the run has taken a noticeable time.
Progress progress_begin(bool wanted);
void progress_show(Progress *progress, unsigned done, unsigned total);
void progress_show_search(Progress *progress, unsigned files_seen);
void progress_end(const Progress *progress);
