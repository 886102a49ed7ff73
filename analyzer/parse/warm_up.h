// For a process that forks to parse.
#pragma once

// Does the work that libclang does only in its first parse, so that no fork has to.
void parse_warm_up(void);
