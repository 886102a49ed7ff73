// Two `extern __shared__` arrays are taken for separate storage when a value stored through one is
// overwritten unread through the other, and then looked for through the first. A kernel that has handed a
// value from one to the other knows that they are the same.
#include "analyzer/device/check/checker.h"

typedef struct {
    uint32_t written_at;
    uint16_t lane;
    uint8_t bytes;
    bool was_read, has_two_names;
    const Region *writer;      // The array through which it was last written,
    const Region *overwritten; // and the other one through which it was before, unread.
} Names;

typedef struct {
    Watch watch;
    Table words;
    bool shares_arrays;
} Aliases;

static bool have_one_name(const Region *a, const Region *b) {
    return a == b || a->provenance.name == b->provenance.name;
}

static void note_alias(const Aliases *aliases, const AccessEvent *access, const Names *word, uint32_t lane) {
    const Execution *execution = aliases->watch.execution;
    const Amount offset = amount_of(*value_at(access->address, lane));
    Candidate candidate =
        candidate_here(execution, CANDIDATE_ALIAS, HAZARD_ALIAS, access->instruction->place.node);
    Hazard *hazard = &candidate.hazard;
    hazard->first = execution_describe(execution, access->instruction, lane, offset);
    hazard->second =
        execution_describe(execution, execution_instruction(execution, word->written_at), word->lane, offset);
    hazard->buffer = hazard->other = access->area->buffer;
    hazard->buffer.provenance = access->region->provenance;
    hazard->other.provenance = word->writer->provenance;
    candidates_add(aliases->watch.candidates, (uintptr_t)hazard->place.node, &candidate);
}

static void on_access(void *state, const Event *event) {
    Aliases *aliases = state;
    const AccessEvent *access = event->access;
    if (!access->area || !access->area->is_dynamic ||
        aliases->watch.execution->trial.profile->dynamic_arrays < 2)
        return;
    for (uint32_t i = 0; i < access->touch_count; i++) {
        const WordTouch touch = access->touches[i];
        Names *word = TABLE_AT(&aliases->words, Names, touch.word);
        const bool changes_name = word->writer && !have_one_name(word->writer, access->region);
        if (access->stored) {
            const Region *lost = word->was_read ? NULL : word->writer;
            *word = (Names){access->time,
                            touch.lane,
                            touch.bytes,
                            false,
                            word->has_two_names || changes_name,
                            access->region,
                            changes_name ? lost : word->overwritten};
            continue;
        }
        word->was_read = true;
        aliases->shares_arrays |= changes_name && !word->has_two_names;
        if (changes_name && !aliases->shares_arrays && word->overwritten &&
            have_one_name(word->overwritten, access->region) && word->bytes & touch.bytes &&
            !candidates_find(aliases->watch.candidates, CANDIDATE_ALIAS, (uintptr_t)event->node))
            note_alias(aliases, access, word, touch.lane);
    }
}

static void finish(void *state) {
    g_free(((Aliases *)state)->words.elements);
}

const Checker aliases_checker = {
    .state_size = sizeof(Aliases), .on = {[EVENT_ACCESS] = on_access}, .finish = finish};
