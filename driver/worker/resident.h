// The worker's side of staying resident; driver/run/protocol.h has the protocol.
#pragma once

// Returns only in a fork, with its folder and standard streams in place, and gives its arguments.
char **resident_serve(void);
