#include "analyzer/device/check/meetings.h"

#include "analyzer/device/check/handovers.h"

// The rounds that matter are those of the outermost loop that went round between the two accesses.
static void name_rounds(Hazard *hazard, const Instruction *earlier, const Instruction *later) {
    for (size_t i = 0; i < MAX_NESTED_LOOPS; i++) {
        for (size_t j = 0; later->nest[i].round && j < MAX_NESTED_LOOPS; j++) {
            if (earlier->nest[j].loop != later->nest[i].loop ||
                earlier->nest[j].round >= later->nest[i].round || earlier->block != later->block)
                continue;
            hazard->first.round = later->nest[i].round;
            hazard->second.round = earlier->nest[j].round;
            hazard->crosses_rounds = true;
        }
    }
}

static void describe(const Execution *execution, Meeting meeting, const HandOver *verdict,
                     Candidate *conflict) {
    ConflictEvidence *evidence = &conflict->conflict;
    evidence->earlier = meeting.earlier.time;
    evidence->later = meeting.later.time;
    evidence->ordering = verdict->ordering;
    evidence->is_reversed = verdict->is_reversed;
    evidence->fenced = verdict->is_fenced;
    Hazard *hazard = &conflict->hazard;
    if (verdict->hazard.fault) hazard->ordering = verdict->hazard;
    const bool turns = verdict->hazard.fault && verdict->is_reversed;
    const Touch earlier = turns ? meeting.later : meeting.earlier;
    const Touch later = turns ? meeting.earlier : meeting.later;
    const Instruction *first = execution_instruction(execution, earlier.time);
    const Instruction *second = execution_instruction(execution, later.time);
    hazard->place = second->place;
    hazard->first = execution_describe(execution, second, later.lane, meeting.offset);
    hazard->second = execution_describe(execution, first, earlier.lane, meeting.offset);
    name_rounds(hazard, first, second);
    if (first->atomic.operation && second->atomic.operation)
        hazard->ordering = (OrderHazard){.fault = LACKS_ATOMIC_SCOPE,
                                         .scope = MIN(first->atomic.scope, second->atomic.scope),
                                         .names_order = first->atomic.names_order};
}

void meetings_judge(const Meetings *meetings, const Syncs *syncs, Candidate *conflict) {
    const Meeting *worst = meetings->at;
    HandOver weakest = {0};
    for (const Meeting *meeting = worst; syncs->may_order && meeting < meetings->at + meetings->count;
         meeting++) {
        const HandOver verdict = judge_hand_over(syncs, meeting->earlier, meeting->later, meeting->word);
        if (meeting != meetings->at && verdict.ordering >= weakest.ordering) continue;
        weakest = verdict;
        worst = meeting;
        if (!verdict.ordering) break;
    }
    describe(syncs->execution, *worst, &weakest, conflict);
}
