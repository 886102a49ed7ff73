#include "analyzer/solve/check/counsel.h"

// A question that takes all of the solver's effort counts for this many.
enum { QUESTIONS_FOR_ALL_EFFORT = 32 };

Answer counsel_ask(Counsel *counsel, Terms *terms, const Term *condition, GArray *model) {
    if (counsel->questions <= 0 && !term_is_number(condition)) return ANSWER_GAVE_UP;
    const Answer answer = solver_ask(counsel->solver, terms, condition, model);
    counsel->questions -= answer == ANSWER_GAVE_UP ? QUESTIONS_FOR_ALL_EFFORT : !term_is_number(condition);
    return answer;
}
