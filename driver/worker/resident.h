// The worker's side of staying resident; driver/run/protocol.h has the protocol.
#pragma once

// Returns only in a fork, with its folder and standard streams in place, and gives its arguments.
char **resident_serve(void);

// In a fork that has printed its answer, lets the driver go on without waiting for the process to be taken
// down, which for a small file is a fifth of its time. Elsewhere it does nothing.
void resident_report_success(void);
