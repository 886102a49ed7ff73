#include "analyzer/device/check/candidate.h"

void candidates_init(Candidates *candidates) {
    *candidates = (Candidates){g_ptr_array_new_with_free_func(g_free), g_hash_table_new(NULL, NULL)};
}

void candidates_clear(Candidates *candidates) {
    g_ptr_array_unref(candidates->all);
    g_hash_table_unref(candidates->by_key);
}

Candidate *candidates_add(Candidates *candidates, uint64_t key, const Candidate *candidate) {
    Candidate *kept = candidates_find(candidates, candidate->kind, key);
    if (kept) return kept;
    kept = g_memdup2(candidate, sizeof *candidate);
    g_ptr_array_add(candidates->all, kept);
    g_hash_table_insert(candidates->by_key, hash_key(hash_mix(key, candidate->kind)), kept);
    return kept;
}

Candidate candidate_here(const Execution *execution, CandidateKind kind, HazardKind hazard,
                         const IrNode *node) {
    const Doubt *doubt = &execution->machine->doubt;
    const uint32_t sizes = doubt->control_sizes | execution->block_sizes;
    return (Candidate){.kind = kind,
                       .doubt = *doubt,
                       .hazard = {.kind = hazard,
                                  .launch = execution->trial.fact,
                                  .place = machine_place(execution->machine, node),
                                  .sizes = sizes,
                                  .is_certain = !sizes && !doubt->forked && !doubt->guessed}};
}

uint64_t doubt_hash(const Doubt *doubt) {
    return hash_mix((uint64_t)doubt->control_sizes << 32 | doubt->limiting_sizes,
                    doubt->forked * 8U + doubt->guessed * 4U + doubt->may_be_few * 2U + doubt->on_data);
}
