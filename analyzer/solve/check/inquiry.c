// The questions that the checks of all properties share.
#include "analyzer/solve/check/checks.h"

#include "analyzer/cuda/limits.h"

const Term *inquiry_given(const Inquiry *inquiry, const Term *condition) {
    const Contract *contract = inquiry->scene->contract;
    return contract ? term_and(inquiry->terms, contract->relations, condition) : condition;
}

bool inquiry_has_budget(Inquiry *inquiry) {
    inquiry->has_run_out = inquiry->terms->work > inquiry->stage->work_limit;
    return !inquiry->has_run_out;
}

bool inquiry_rules_out(Inquiry *inquiry, const Term *condition) {
    if (inquiry->hunt) {
        hunt_for(inquiry, condition);
        return true;
    }
    const Answer answer = inquiry_has_budget(inquiry) ? counsel_ask(inquiry->counsel, inquiry->terms,
                                                                    inquiry_given(inquiry, condition), NULL)
                                                      : ANSWER_GAVE_UP;
    inquiry->has_run_out = answer == ANSWER_GAVE_UP;
    return answer == ANSWER_NO;
}

const Term *inquiry_same_warp(const Inquiry *inquiry, unsigned varies, GHashTable *twins) {
    Terms *terms = inquiry->terms;
    const Term *warp =
        term_quotient(terms, rank_within(terms, inquiry->trace->thread_index, inquiry->scene->block),
                      term_number(terms, WARP_LANES));
    return term_equal(terms, warp, term_rename(terms, warp, varies, VARIES_AT_ALL, twins));
}
