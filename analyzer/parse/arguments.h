// Chooses the dialect of a file.
#pragma once

#include "analyzer/parse/dialect.h"

Dialect dialect_new(const ParseOptions *options, unsigned concessions);
