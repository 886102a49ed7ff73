// A prefix puts system headers ahead of the user's code, which may draw errors that the true order does not.
#pragma once

#include "analyzer/parse/attempt.h"
#include "analyzer/parse/dialect.h"

// Whether an attempt that was parsed on a prefix has such errors, for all that is known.
bool errors_may_come_of_order(const Attempt *attempt, const Dialect *dialect);
