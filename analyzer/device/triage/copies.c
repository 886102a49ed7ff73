// Excuses for asynchronous copies, and for the shared memory of a cluster's other blocks.
#include "analyzer/device/triage/excuses.h"

bool copy_may_be_apart(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->may_be_apart;
}

bool peers_may_signal(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->may_be_apart;
}
