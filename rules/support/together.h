// Where in a kernel all the threads of a block are sure to arrive equally often, whatever the launch.
#pragma once

#include "rules/support/written.h"

// Whether that holds just before `statement`; and if `statement` is the body of a loop, at its end too.
bool threads_are_together(Written *written, const WrittenFunction *kernel, Span statement);
