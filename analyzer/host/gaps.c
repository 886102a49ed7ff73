// The gaps that show only when the whole file has been followed: host code that no path reached,
// instantiations that were left out, and code that has no IR.
#include "analyzer/host/path.h"

static bool needs_run(const IrNode *statement, void *analysis) {
    return node_reaches_cuda(analysis, statement) && !ir_always_leaves(statement, TRAIT_TRAPS);
}

// Another instantiation of the same function may have run it.
static void note_missed_launch(const IrNode *node, void *context) {
    Ledger *ledger = context;
    const IrNode *kernel =
        node->kind == IR_LAUNCH ? ir_without_conversions(node->children[LAUNCH_KERNEL]) : NULL;
    const SourceRange range = node->statement ? *node->statement : node->range;
    if (kernel && kernel->kind == IR_FUNCTION && kernel->function->has_body && !ledger_has_run(ledger, range))
        ledger_gap(ledger, GAP_LAUNCH_SKIPPED, kernel->function, range,
                   "no path that was followed gets to this launch");
}

// `dead` gets each function that the code names, and that nothing else has entered.
static void note_dead_names(const IrNode *node, void *dead) {
    IrFunction *function = node->kind == IR_CALL || node->kind == IR_FUNCTION ? node->function : NULL;
    if (function && !function->was_entered && g_hash_table_add(dead, function) && function->body)
        ir_walk(function->body, note_dead_names, dead);
}

static void record_host_code(Analysis *analysis, GHashTable *dead) {
    Ledger *ledger = analysis->facts->kernels.ledger;
    const GPtrArray *functions = analysis->facts->program->functions;
    g_autoptr(GPtrArray) relevant = g_ptr_array_new();
    for (guint i = 0; i < functions->len; i++) {
        IrFunction *function = functions->pdata[i];
        if (function->body && function->on_host && function_reaches_cuda(analysis, function))
            g_ptr_array_add(relevant, function);
    }
    reach_record(analysis->reach, relevant, ledger, NULL);
    g_autoptr(GArray) all = reach_missed(analysis->reach, relevant, needs_run, analysis);
    for (guint i = 0; i < all->len; i++) {
        const Missed *missed = &g_array_index(all, Missed, i);
        unsigned causes = missed_flags(analysis->reach, missed);
        if (analysis->has_spent_budget) causes |= REACH_EXHAUSTED;
        if (!causes)
            missed_record(analysis->reach, missed, ledger, GAP_DEAD, NULL,
                          "no path leads here, as long as CUDA calls succeed");
        else if (causes & REACH_EXHAUSTED)
            missed_record(analysis->reach, missed, ledger, GAP_HOST_BUDGET, NULL,
                          "the host code was not followed this far, for want of budget");
        else
            missed_record(analysis->reach, missed, ledger, GAP_HOST_NOT_REACHED, NULL,
                          "no path that was followed gets here");
        for (uint32_t j = 0; j < missed->count; j++)
            ir_walk(missed->statements[j], causes ? note_missed_launch : note_dead_names,
                    causes ? (void *)ledger : dead);
    }
    for (guint i = 0; i < relevant->len; i++) {
        const IrFunction *function = relevant->pdata[i];
        if (!function->on_device && function->body->traits & TRAIT_CUDA &&
            !reach_flags(analysis->reach, function->body))
            ledger_gap(ledger, GAP_HOST_NOT_REACHED, NULL, function->body_range,
                       "no path that was followed calls '%s'", function->name);
    }
}

static void record_instantiations(const Analysis *analysis, GHashTable *dead) {
    const Facts *facts = analysis->facts;
    const GPtrArray *kernels = facts->program->kernels;
    for (guint i = 0; i < kernels->len; i++) {
        IrFunction *kernel = kernels->pdata[i];
        const bool is_dead = g_hash_table_contains(dead, kernel) && device_admits(analysis->device, kernel);
        if (kernel->is_instantiation && !is_dead &&
            !g_hash_table_contains(facts->kernels.instantiations, kernel))
            ledger_gap(facts->kernels.ledger, GAP_INSTANTIATION_SKIPPED, kernel, kernel->body_range,
                       "some instantiations were not run, such as '%s'", kernel->full_name);
    }
}

static const IrFunction *kernel_around(const IrProgram *program, SourceRange range) {
    for (guint i = 0; i < program->kernels->len; i++) {
        const IrFunction *kernel = program->kernels->pdata[i];
        const SourceRange body = kernel->body_range;
        if (body.file == range.file && body.line <= range.line && range.end_line <= body.end_line)
            return kernel;
    }
    return NULL;
}

// Every file that includes a header has its helpers, whether it uses them or not.
static bool is_in_unused_helper(const IrProgram *program, const IrOmission *omission) {
    if (!omission->function || omission->range.file == program->file) return false;
    for (guint i = 0; i < program->functions->len; i++) {
        const IrFunction *function = program->functions->pdata[i];
        if (function->was_entered && g_str_equal(function->name, omission->function)) return false;
    }
    return true;
}

// The templates that nothing instantiates have no function, and are listed with the kernels.
static void record_omissions(const Facts *facts) {
    Ledger *ledger = facts->kernels.ledger;
    const GArray *omissions = facts->program->omissions;
    for (guint i = 0; i < omissions->len; i++) {
        const IrOmission *omission = &g_array_index(omissions, IrOmission, i);
        if (omission->kind != OMISSION_UNPARSED && is_in_unused_helper(facts->program, omission)) continue;
        const IrFunction *kernel = kernel_around(facts->program, omission->range);
        const IrOmission *next = i + 1 < omissions->len ? omission + 1 : NULL;
        if (omission->kind == OMISSION_INACTIVE && next && next->kind == OMISSION_INACTIVE_KERNEL)
            ledger_gap(ledger, GAP_INACTIVE, kernel, omission->range,
                       "'%s' is off, which hides kernels such as '%s'", omission->detail, next->function);
        else if (omission->kind == OMISSION_INACTIVE)
            ledger_gap(ledger, GAP_INACTIVE, kernel, omission->range, "'%s' is off", omission->detail);
        else if (omission->kind == OMISSION_HOST_BRANCH)
            ledger_gap(ledger, GAP_HOST_BRANCH, NULL, omission->range,
                       "the host's side of this test of __CUDA_ARCH__ is not seen");
        else if (omission->kind == OMISSION_UNPARSED)
            ledger_gap(ledger, GAP_NOT_PARSED, kernel, omission->range, "%s", omission->detail);
    }
}

void record_gaps(Analysis *analysis) {
    record_omissions(analysis->facts);
    g_autoptr(GHashTable) dead = g_hash_table_new(NULL, NULL);
    record_host_code(analysis, dead);
    record_instantiations(analysis, dead);
}
