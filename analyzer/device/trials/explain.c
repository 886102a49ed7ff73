#include "analyzer/device/trials/explain.h"

#include <inttypes.h>

static void append_triple(GString *text, const char *before, const Scalar values[3]) {
    g_string_append_printf(text, "%s(%" PRId64 ", %" PRId64 ", %" PRId64 ")", before, values[0].number,
                           values[1].number, values[2].number);
}

static void append_blocks(GString *text, const Trial *trial) {
    if (trial->is_open) {
        g_string_append(text, ", in any block and with the sizes unknown");
        return;
    }
    append_triple(text, " and a grid of ", trial->grid);
    const bool has_two = trial->blocks == BLOCKS_BOTH && amounts_product(trial->fact->grid) > 1;
    append_triple(text, has_two ? ", in a run of blocks " : ", in block ",
                  trial->block_index[trial->blocks == BLOCKS_SECOND]);
    if (has_two) append_triple(text, " and ", trial->block_index[1]);
    const LaunchFact *fact = trial->fact;
    for (uint32_t i = 0; i < fact->argument_count; i++) {
        const Argument *argument = &fact->arguments[i];
        const IrTypeKind kind = argument->parameter->type->kind;
        if ((kind == TYPE_INTEGER || kind == TYPE_BOOL) && argument->parameter->name &&
            argument->value.certainty != UNKNOWN)
            g_string_append_printf(text, ", %s = %" PRId64, argument->parameter->name,
                                   argument->value.number);
    }
}

typedef struct {
    const Reach *reach;
    bool is_found;
} Lookout;

static void find_asked(const IrNode *node, void *context) {
    Lookout *lookout = context;
    lookout->is_found |= g_ptr_array_find(lookout->reach->asked, node, NULL);
}

static void explain_loop(const IrNode *node, void *context) {
    const Series *series = context;
    const Skip *skip = g_hash_table_lookup(series->skips, node);
    Lookout lookout = {series->reach, false};
    if (skip) ir_walk(node, find_asked, &lookout);
    if (!lookout.is_found) return;
    if (skip->last == INT64_MAX)
        ledger_explain(series->ledger,
                       "the loop on line %u was not run to its end, from round %" PRId64 " on",
                       node->range.line, skip->first);
    else
        ledger_explain(series->ledger,
                       "the loop on line %u skipped rounds %" PRId64 " to %" PRId64
                       ", but for those that a condition singles out",
                       node->range.line, skip->first, skip->last);
}

static void explain_skips(Series *series) {
    for (guint i = 0; i < series->bench->profile->functions->len; i++) {
        const IrNode *body = ((const IrFunction *)series->bench->profile->functions->pdata[i])->body;
        if (body) ir_walk(body, explain_loop, series);
    }
}

void explain_run(Series *series, const Trial *trial) {
    if (!series->reach->ran_asked) return;
    const SourceRange launch = place_range(trial->launch->place);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "it ran in '%s', ", trial->launch->kernel->full_name);
    if (launch.file && launch.file != trial->launch->kernel->range.file)
        g_string_append_printf(text, "launched at %s:%u", launch.file, launch.line);
    else if (launch.file)
        g_string_append_printf(text, "launched on line %u", launch.line);
    else
        g_string_append(text, "whose launch is out of sight");
    append_triple(text, trial->fact->block_is_guessed ? ", with a guessed block of " : ", with a block of ",
                  trial->block);
    append_blocks(text, trial);
    ledger_explain(series->ledger, "%s", text->str);
    explain_skips(series);
}
