// What the end of a loop tells the host about its run-time sizes.
#pragma once

#include "analyzer/eval/loop.h"

// The host goes on after a loop only with sizes that let it end. A plain counter always gets there.
void loop_require_end(Loop *loop);
