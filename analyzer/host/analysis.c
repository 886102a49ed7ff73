// The whole analysis: follows the host code from `main` and from every function that nothing in the file
// calls, then runs the kernels that no path launched.
#include "analyzer/host/devices.h"

#include "analyzer/device/precision.h"
#include "analyzer/host/entries.h"
#include "analyzer/host/launch_loops.h"
#include "analyzer/ir/query.h"
#include "analyzer/solve/prove.h"
#include "analyzer/solve/terms/solver.h"

#include <string.h>

static Value invent_parameter(Path *path, const IrVariable *parameter) {
    Scalar scalar = path_invent(path, NULL, parameter->name, parameter->type, 0);
    if (parameter->is_reference || !parameter->name || strcmp(parameter->name, "this") == 0)
        scalar.marks &= ~MARK_MAYBE_NULL;
    tensor_note_invented(path, parameter->type, scalar, NULL);
    return value_uniform(scalar);
}

static Value call_with_unknowns(Path *path, IrFunction *function, const Value *first) {
    ir_body(path->machine->program, function);
    g_autofree Value *arguments = g_new(Value, function->parameter_count + 1);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        arguments[i] = i == 0 && first ? *first : invent_parameter(path, function->parameters[i]);
    if (path->is_main && function->parameter_count > 1) command_line_mark(path, arguments[1].one);
    return machine_call(path->machine, NULL, function, arguments, function->parameter_count);
}

static void run_path(Path *path, IrFunction *entry, const Value *first) {
    Value self;
    path->is_exported = g_hash_table_contains(path->analysis->exported, entry);
    path->starts_in_lambda = ir_is_lambda(entry->owner);
    if (entry->constructor && entry->constructor->has_body) {
        self = invent_parameter(path, entry->parameters[0]);
        first = &self;
        call_with_unknowns(path, entry->constructor, first);
        Region *object = path_region(path, self.one);
        path_usage(path, object)->built_at = ++path->memory->clock;
        path_wait_for_all(path);
        traces_lose_track(path);
    }
    const Value result = call_with_unknowns(path, entry, first);
    path_finish_graphs(path);
    outputs_finish(path, tensor_elements_of(path, result.one));
    tensors_finish(path);
    const Machine *machine = path->machine;
    if (machine->steps > machine->step_limit)
        ledger_gap(path_ledger(path), GAP_HOST_BUDGET, NULL, entry->range,
                   "a path through '%s' was not followed to its end, for want of budget", entry->name);
    if (machine->ending) return;
    path_find_leaks(path, result.one);
    for (guint i = 0; i < path->unchecked->len; i++) {
        LaunchFact *launch = path->unchecked->pdata[i];
        if (path_is_news(path, CALL_LAST_ERROR, (Place){.node = launch->place.node}))
            g_ptr_array_add(path->analysis->facts->unchecked_launches, launch);
    }
    path_shut_down(path);
}

static void follow_paths(Analysis *analysis, IrFunction *entry, const Value *first) {
    for (bool has_more = true; has_more;) {
        Path *path = path_new(analysis, function_is_main(entry));
        run_path(path, entry, first);
        has_more = explorer_next(analysis->explorer, path);
        analysis->facts->paths++;
        path_free(path);
    }
}

static void explore(Analysis *analysis, IrFunction *entry) {
    analysis->entry_started_at = analysis->facts->steps;
    reach_begin_run(analysis->reach);
    // With no arguments a program uses its default sizes, which are the surest to be meant.
    const bool has_defaults = function_is_main(entry) && entry->parameter_count;
    explorer_begin(analysis->explorer, true);
    if (has_defaults) follow_paths(analysis, entry, &(Value){.one = scalar_exact(1)});
    explorer_begin(analysis->explorer, false);
    if (entry_steps(analysis) < analysis_budgets(analysis)->entry_steps)
        follow_paths(analysis, entry, NULL);
    else
        ledger_gap(analysis->facts->kernels.ledger, GAP_HOST_BUDGET, NULL, entry->range,
                   "'main' was followed only with no arguments, for want of budget");
    if (analysis->reach->ran_asked)
        ledger_explain(analysis->facts->kernels.ledger, "it ran on the host, on a path from '%s'",
                       entry->name);
}

static void explore_entries(Analysis *analysis) {
    g_autoptr(GPtrArray) entries = find_entries(analysis);
    g_autoptr(GPtrArray) again = g_ptr_array_new();
    reach_ask(analysis->reach, analysis->facts->program->functions, analysis->facts->kernels.ledger);
    for (guint i = 0; i < entries->len; i++) {
        IrFunction *entry = entries->pdata[i];
        analysis->wanted_holder = false;
        analysis->is_outer_entry = true;
        explore(analysis, entry);
        analysis->is_outer_entry = false;
        if (analysis->wanted_holder && !function_is_main(entry)) g_ptr_array_add(again, entry);
    }
    // What is called only through a pointer, or in a branch that wasn't followed, is an entry too.
    const GPtrArray *functions = analysis->facts->program->functions;
    for (guint i = 0; i < functions->len; i++)
        if (function_is_missed(analysis, functions->pdata[i])) explore(analysis, functions->pdata[i]);
    for (guint i = 0; i < functions->len; i++)
        if (!g_ptr_array_find(entries, functions->pdata[i], NULL) &&
            function_has_missed_launch(analysis, functions->pdata[i]))
            explore(analysis, functions->pdata[i]);
    holders_compare(analysis);
    analysis->trusts_holders = true;
    for (guint i = 0; g_hash_table_size(analysis->holders) && i < again->len; i++)
        explore(analysis, again->pdata[i]);
}

static Scalar invent_argument(Path *path, const IrVariable *parameter) {
    const Scalar argument = invent_parameter(path, parameter).one;
    for (uint32_t i = 0; parameter->object && i < parameter->object->leaf_count; i++) {
        const IrLeaf *leaf = &parameter->object->leaves[i];
        region_set(path->memory, path_region(path, argument), leaf->offset, leaf->type,
                   path_invent(path, NULL, parameter->name, leaf->type, 0));
    }
    return argument;
}

static void run_unlaunched(Analysis *analysis, IrFunction *kernel) {
    Path *path = path_new(analysis, false);
    ir_body(analysis->facts->program, kernel);
    Launch launch = {.kernel = kernel,
                     .shared_bytes = size_unknown(),
                     .argument_count = MIN(kernel->parameter_count, MAX_ARGUMENTS)};
    for (int axis = 0; axis < 3; axis++) launch.grid[axis] = launch.block[axis] = size_unknown();
    for (uint32_t i = 0; i < launch.argument_count; i++)
        launch.arguments[i] = invent_argument(path, kernel->parameters[i]);
    const HostView view = path_view(path);
    const Effects *effects = device_launch(analysis->device, &view, &launch);
    for (guint i = 0; i < effects->heap->len; i++) {
        Hazard *hazard = effects->heap->pdata[i];
        hazard->heap.launches = 1;
        hazard->heap.heap_bytes.certainty = UNKNOWN;
        g_ptr_array_add(analysis->facts->kernels.hazards, hazard);
    }
    path_free(path);
}

static void run_unlaunched_kernels(Analysis *analysis) {
    const GPtrArray *kernels = analysis->facts->program->kernels;
    g_autoptr(GPtrArray) unlaunched = g_ptr_array_new();
    // Where a launch is in sight, the template's arguments may well stand for its shape, and no guess would
    // fit.
    for (guint i = 0; i < kernels->len; i++)
        if (!g_hash_table_contains(analysis->facts->kernels.started,
                                   ((IrFunction *)kernels->pdata[i])->pattern))
            g_ptr_array_add(unlaunched, kernels->pdata[i]);
    for (guint i = 0; i < unlaunched->len; i++)
        if (device_admits(analysis->device, unlaunched->pdata[i]))
            run_unlaunched(analysis, unlaunched->pdata[i]);
}

// In library code, the function that opts in needn't be the one that launches.
static void share_opt_ins(const Analysis *analysis) {
    GArray *allowances = analysis->facts->allowances;
    for (guint i = 0; i < allowances->len; i++) {
        Allowance *allowance = &g_array_index(allowances, Allowance, i);
        const IrFunction *kernel = allowance->launch->kernel;
        const void *key = allowance->has_sibling ? (const void *)kernel->full_name : kernel->pattern;
        allowance->may_opt_in |= !allowance->is_in_main && (g_hash_table_contains(analysis->opted_in, key) ||
                                                            g_hash_table_contains(analysis->opted_in, NULL));
    }
}

static Facts *facts_new(IrProgram *program, AnalysisOptions options) {
    Facts *facts = g_new(Facts, 1);
    *facts = (Facts){
        .program = program,
        .options = options,
        .kernels = {.arena = arena_new(),
                    .launches = g_ptr_array_new(),
                    .hazards = g_ptr_array_new(),
                    .started = g_hash_table_new(NULL, NULL),
                    .finished = g_hash_table_new(NULL, NULL),
                    .instantiations = g_hash_table_new(NULL, NULL),
                    .advice = options.wants_advice ? g_array_new(false, false, sizeof(Advice)) : NULL,
                    .budgets = budgets_for(options.is_thorough),
                    .solver = solver_new(budgets_for(options.is_thorough).question_effort),
                    .modelled = g_hash_table_new(NULL, NULL),
                    .ledger = ledger_new((SourceRange){.file = options.why_file, .line = options.why_line})},
        .uses = g_array_new(false, false, sizeof(BufferUse)),
        .copies = g_array_new(false, false, sizeof(Copy)),
        .fills = g_array_new(false, false, sizeof(Fill)),
        .refusals = g_array_new(false, false, sizeof(Refusal)),
        .capture_faults = g_array_new(false, false, sizeof(CaptureFault)),
        .unwritten_reads = g_array_new(false, false, sizeof(UnwrittenRead)),
        .clashes = g_array_new(false, false, sizeof(Clash)),
        .handovers = g_array_new(false, false, sizeof(Handover)),
        .allowances = g_array_new(false, false, sizeof(Allowance)),
        .misplacements = g_array_new(false, false, sizeof(Misplacement)),
        .bad_handles = g_array_new(false, false, sizeof(BadHandle)),
        .leaks = g_array_new(false, false, sizeof(Buffer)),
        .host_variables = g_array_new(false, false, sizeof(HostVariableUse)),
        .unchecked_launches = g_ptr_array_new(),
        .dropped_results = g_ptr_array_new(),
        .tensors = g_array_new(false, false, sizeof(TensorFact)),
    };
    KernelFacts *kernels = &facts->kernels;
    kernels->quick_solver =
        options.is_thorough ? solver_new(budgets_for(false).question_effort) : kernels->solver;
    return facts;
}

void facts_free(Facts *facts) {
    GArray *arrays[] = {facts->uses,           facts->copies,         facts->fills,       facts->refusals,
                        facts->clashes,        facts->handovers,      facts->allowances,  facts->leaks,
                        facts->host_variables, facts->misplacements,  facts->bad_handles, facts->tensors,
                        facts->capture_faults, facts->unwritten_reads};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) g_array_unref(arrays[i]);
    GPtrArray *lists[] = {facts->unchecked_launches, facts->dropped_results, facts->kernels.launches,
                          facts->kernels.hazards};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) g_ptr_array_unref(lists[i]);
    g_hash_table_unref(facts->kernels.started);
    g_hash_table_unref(facts->kernels.finished);
    g_hash_table_unref(facts->kernels.instantiations);
    g_hash_table_unref(facts->kernels.modelled);
    g_clear_pointer(&facts->kernels.advice, g_array_unref);
    if (facts->kernels.quick_solver != facts->kernels.solver) solver_free(facts->kernels.quick_solver);
    solver_free(facts->kernels.solver);
    ledger_free(facts->kernels.ledger);
    arena_free(facts->kernels.arena);
    g_free(facts);
}

Facts *analyse_program(IrProgram *program, AnalysisOptions options) {
    Facts *facts = facts_new(program, options);
    g_autoptr(GHashTable) recorded = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) holders = holders_new();
    g_autoptr(GHashTable) reaches_cuda = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) deeds = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) opted_in = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) overflowing = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) counts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) exported = find_exports(program);
    g_autoptr(Reach) reach = reach_new();
    Analysis analysis = {.facts = facts,
                         .options = options,
                         .device = device_new(program, &facts->kernels),
                         .explorer = explorer_new(),
                         .reach = reach,
                         .recorded = recorded,
                         .holders = holders,
                         .reaches_cuda = reaches_cuda,
                         .deeds = deeds,
                         .opted_in = opted_in,
                         .overflowing = overflowing,
                         .exported = exported,
                         .counts = counts};
    explore_entries(&analysis);
    run_unlaunched_kernels(&analysis);
    share_opt_ins(&analysis);
    survey_program(facts);
    if (options.wants_advice) {
        advise_on_precision(program, &facts->kernels);
        advise_on_launch_loops(facts);
    }
    record_gaps(&analysis);
    prove_kernels(program, &facts->kernels, options.is_thorough);
    explorer_free(analysis.explorer);
    device_free(analysis.device);
    return facts;
}
