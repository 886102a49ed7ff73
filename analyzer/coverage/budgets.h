#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
#define BUDGET(name, value) int64_t name;
#include "analyzer/coverage/budgets.def"
#undef BUDGET
} Budgets;

Budgets budgets_for(bool is_thorough);
