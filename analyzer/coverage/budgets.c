#include "analyzer/coverage/budgets.h"

enum { THOROUGH_FACTOR = 8 };

Budgets budgets_for(bool is_thorough) {
    const int64_t factor = is_thorough ? THOROUGH_FACTOR : 1;
    Budgets budgets = {
#define BUDGET(name, value) .name = factor * (value),
#include "analyzer/coverage/budgets.def"
#undef BUDGET
    };
    // The launches that are asked about multiply already.
    budgets.witness_questions /= factor;
    return budgets;
}
