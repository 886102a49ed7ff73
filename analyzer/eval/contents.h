#pragma once

#include "analyzer/eval/memory.h"

// The host stores this expression in an element, or adds it to one.
void contents_note_value(Region *region, const IrNode *value);
