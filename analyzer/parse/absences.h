// Judges whether a file lost anything for want of a library's real headers.
#pragma once

#include "analyzer/parse/errors.h"

// Adds a missing header for each stand-in among the `files` read, but for PyTorch's, so that the real one is
// sought.
void absences_note_stand_ins(GArray *errors, const GPtrArray *files);

// Drops the missing headers that cost the parse nothing: those whose stand-in sufficed, and a library's that
// no code or condition uses. `hides_types` says that a repair took away the errors for some unknown types.
void absences_drop_harmless(GArray *errors, bool hides_types);
