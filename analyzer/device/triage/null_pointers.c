// Excuses for an access through a pointer that is null.
#include "analyzer/device/triage/excuses.h"

#include "analyzer/ir/query.h"

#include <string.h>

// A caller that passes no buffer also sets the options, and the sizes, that keep the kernel from it.
bool option_may_avoid_pointer(const Hearing *hearing, const Candidate *candidate) {
    const Doubt *doubt = &candidate->doubt;
    return doubt->on_option || doubt->guessed || (doubt->forked && !doubt->data_branch) ||
           hearing->execution->trial.has_sought_sizes;
}

static void find_switch(const IrNode *node, void *found) {
    *(bool *)found |= node->kind == IR_SWITCH;
}

typedef struct {
    const IrVariable *variable;
    int count;
} Alternatives;

static void count_alternative(const IrNode *node, void *context) {
    Alternatives *found = context;
    found->count += node->kind == IR_STORE && ir_is_local(node->children[0]) &&
                    node->children[0]->variable == found->variable &&
                    ir_without_conversions(node->children[1])->kind != IR_INTEGER;
}

// A variable that gets a buffer in each of several cases stays null only if the caller names none of them.
static bool has_alternatives(const IrProgram *program, const IrNode *launch, uint32_t position) {
    if (!launch || launch->packed || LAUNCH_ARGUMENTS + position >= launch->count) return false;
    const IrNode *argument = ir_without_conversions(launch->children[LAUNCH_ARGUMENTS + position]);
    if (argument->kind != IR_LOAD || !ir_is_local(argument->children[0])) return false;
    Alternatives found = {argument->children[0]->variable, 0};
    for (guint i = 0; i < program->functions->len; i++) {
        const IrFunction *function = program->functions->pdata[i];
        if (function->body) ir_walk(function->body, count_alternative, &found);
    }
    return found.count > 1;
}

// What a `switch` assigns bears no mark of its subject.
static bool may_be_set_by_case(const Trial *trial, const Candidate *candidate) {
    for (uint32_t i = 0; i < trial->fact->argument_count; i++) {
        const Argument *argument = &trial->fact->arguments[i];
        if (scalar_is(argument->value, 0) &&
            !g_strcmp0(argument->parameter->name, candidate->hazard.first.name))
            return has_alternatives(trial->program, trial->fact->place.node, i);
    }
    bool has_switch = false;
    for (guint i = 0; i < trial->profile->functions->len; i++) {
        const IrFunction *function = trial->profile->functions->pdata[i];
        if (function->body) ir_walk(function->body, find_switch, &has_switch);
    }
    return has_switch;
}

static bool takes_options(const LaunchFact *fact) {
    for (uint32_t i = 0; i < fact->argument_count; i++) {
        const IrVariable *parameter = fact->arguments[i].parameter;
        if (parameter->object || parameter->type->kind == TYPE_BOOL || parameter->type->is_enum) return true;
    }
    const char *name = fact->kernel->full_name;
    return name && (strstr(name, "true") || strstr(name, "false"));
}

// The host's choice of a pointer and its choice of a flag may be one choice, which only its callers know.
bool null_by_choice(const Hearing *hearing, const Candidate *candidate) {
    const Trial *trial = &hearing->execution->trial;
    const Scalar *pointer = &candidate->pointer;
    if (candidate->hazard.buffer.provenance.is_unassigned) return false;
    return pointer->marks & (MARK_CHOSEN | MARK_GUESS | MARK_DATA) || (pointer->sizes && !pointer->number) ||
           (pointer->marks & MARK_HOST_CHOICE && takes_options(trial->fact)) ||
           may_be_set_by_case(trial, candidate);
}

bool set_in_unparsed_code(const Hearing *hearing, G_GNUC_UNUSED const Candidate *candidate) {
    const GArray *omissions = hearing->execution->trial.program->omissions;
    for (guint i = 0; i < omissions->len; i++)
        if (g_array_index(omissions, IrOmission, i).kind == OMISSION_UNPARSED) return true;
    return false;
}
