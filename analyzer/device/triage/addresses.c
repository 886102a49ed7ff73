// Excuses for an access that is misaligned.
#include "analyzer/device/triage/excuses.h"

bool guard_may_test_alignment(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->doubt.forked || candidate->doubt.guessed || candidate->doubt.on_option;
}

// The host's test of a pointer's bits is unknown, so a path may have passed it with a pointer that fails it.
bool host_may_test_alignment(const Hearing *hearing, const Candidate *candidate) {
    const Hazard *hazard = &candidate->hazard;
    const Trial *trial = &hearing->execution->trial;
    for (uint32_t i = 0; i < trial->fact->argument_count; i++) {
        const Argument *argument = &trial->fact->arguments[i];
        if (argument->buffer.id == hazard->buffer.id && argument->value.number % hazard->first.bytes)
            return g_hash_table_size(trial->host->decisions) > 0;
    }
    return false;
}
