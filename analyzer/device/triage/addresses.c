// Excuses for an access that is misaligned.
#include "analyzer/device/triage/excuses.h"

#include "analyzer/ir/query.h"

bool guard_may_test_alignment(G_GNUC_UNUSED const Hearing *hearing, const Candidate *candidate) {
    return candidate->doubt.forked || candidate->doubt.guessed || candidate->doubt.on_option;
}

static void find_pointer_as_number(const IrNode *node, void *found) {
    *(bool *)found |= node->kind == IR_UNARY && node->type->kind == TYPE_INTEGER &&
                      node->children[0]->type->kind == TYPE_POINTER;
}

static bool reads_pointer_bits(const IrProgram *program) {
    bool is_found = false;
    for (guint i = 0; !is_found && i < program->functions->len; i++) {
        const IrFunction *function = program->functions->pdata[i];
        if (function->on_host && function->body) ir_walk(function->body, find_pointer_as_number, &is_found);
    }
    return is_found;
}

// The host's test of a pointer's bits is unknown, so a path may have passed it with a pointer that fails it.
bool host_may_test_alignment(const Hearing *hearing, const Candidate *candidate) {
    const Hazard *hazard = &candidate->hazard;
    const Trial *trial = &hearing->execution->trial;
    for (uint32_t i = 0; i < trial->fact->argument_count; i++) {
        const Argument *argument = &trial->fact->arguments[i];
        if (argument->buffer.id == hazard->buffer.id && argument->value.number % hazard->first.bytes)
            return g_hash_table_size(trial->host->decisions) > 0 &&
                   (hazard->buffer.provenance.is_lent || reads_pointer_bits(trial->program));
    }
    return false;
}
