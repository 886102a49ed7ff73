#include "analyzer/solve/prove.h"

#include "analyzer/solve/cases.h"
#include "analyzer/solve/launches.h"
#include "analyzer/solve/results.h"

enum { MAX_CASES = 12, MAX_SAMPLES = 48 };

typedef struct {
    IrProgram *program;
    const KernelFacts *facts;
    bool is_thorough;
    GHashTable *hazards; // For a pattern, its first hazard against the earliest property.
    GHashTable *goals;
    GHashTable *launched; // The Outcome of each kernel whose launches are all known.
} Prover;

static Property property_against(const Hazard *hazard) {
    if (hazard->kind == HAZARD_OVERRUN) return PROPERTY_BOUNDS;
    if (hazard->kind == HAZARD_BARRIER) return PROPERTY_BARRIERS;
    return hazard->kind == HAZARD_CONFLICT ? PROPERTY_RACES : PROPERTY_COUNT;
}

static void note_hazards(const Prover *prover) {
    const GPtrArray *hazards = prover->facts->hazards;
    for (guint i = 0; i < hazards->len; i++) {
        const Hazard *hazard = hazards->pdata[i];
        if (!hazard->launch || property_against(hazard) >= goal_for(prover->goals, hazard->launch->kernel))
            continue;
        g_hash_table_insert(prover->hazards, hazard->launch->kernel->pattern, (void *)hazard);
        g_hash_table_insert(prover->goals, hazard->launch->kernel->pattern,
                            GUINT_TO_POINTER(property_against(hazard)));
    }
}

static GPtrArray *launches_of(const Prover *prover, const IrFunction *kernel) {
    GPtrArray *launches = g_ptr_array_new();
    const Hazard *hazard = g_hash_table_lookup(prover->hazards, kernel->pattern);
    if (hazard && hazard->launch->kernel == kernel && hazard->launch->place.node)
        g_ptr_array_add(launches, (void *)hazard->launch);
    const GPtrArray *all = prover->facts->launches;
    for (guint i = 0; i < all->len && launches->len < MAX_SAMPLES; i++)
        if (((const LaunchFact *)all->pdata[i])->kernel == kernel) g_ptr_array_add(launches, all->pdata[i]);
    return launches;
}

// What one kernel template, with all its instantiations, may still spend.
typedef struct {
    Counsel counsel;
    int64_t work;
} Purse;

static Result prove_case(const Prover *prover, IrFunction *kernel, const GPtrArray *launches, Detail detail,
                         Property goal, Purse *purse) {
    g_autoptr(Stage) stage = stage_new(prover->program, purse->work);
    const Scene scene = case_scene(stage, kernel, launches, detail);
    g_autoptr(Contract) contract = scene.contract;
    bool is_followed = false;
    const Result result = result_of(check_scene(stage, &scene, &purse->counsel, goal, NULL, &is_followed));
    if (result.outcome.reached > PROPERTY_BOUNDS) contract_describe(contract, result.phrases);
    purse->work -= stage->terms->work;
    return result;
}

// A launch must fit one of the cases.
static Result prove_cases(const Prover *prover, IrFunction *kernel, const GPtrArray *cases, Detail detail,
                          Property goal, Property to_beat, Purse *purse) {
    g_autoptr(GArray) results = results_new();
    for (guint i = 0; i < cases->len && (!i || goal > to_beat); i++) {
        const Result result = prove_case(prover, kernel, cases->pdata[i], detail, goal, purse);
        g_array_append_val(results, result);
        goal = result.outcome.reached;
    }
    const Result whole = results_combine(results);
    g_autoptr(GString) either = g_string_new(NULL);
    for (guint i = 0; i < results->len; i++) {
        const GPtrArray *own = g_array_index(results, Result, i).phrases;
        if (!own->len) return whole;
        g_autofree char *text = phrases_joined(own);
        g_string_append_printf(either, "%s (%s)", i ? " or" : "either", text);
    }
    g_ptr_array_add(whole.phrases, g_strdup(either->str));
    return whole;
}

static bool lacks_block(const GPtrArray *launches) {
    for (guint i = 0; i < launches->len; i++)
        if (amounts_are_exact(((const LaunchFact *)launches->pdata[i])->block)) return false;
    return true;
}

static bool has_exact_values(const GPtrArray *launches) {
    for (guint i = 0; i < launches->len; i++) {
        const LaunchFact *launch = launches->pdata[i];
        for (uint32_t j = 0; j < launch->argument_count; j++)
            if (type_is_whole(launch->arguments[j].parameter->type) &&
                launch->arguments[j].value.certainty == EXACT)
                return true;
        for (int axis = 0; axis < 3; axis++)
            if (launch->grid[axis].certainty == EXACT && launch->grid[axis].number > 1) return true;
    }
    return false;
}

static Result prove_instantiation(const Prover *prover, IrFunction *kernel, Property goal, Purse *purse) {
    const Outcome *launched = g_hash_table_lookup(prover->launched, kernel);
    Result best = result_of(launched ? *launched : (Outcome){0});
    best.is_for_program = launched;
    g_autoptr(GPtrArray) launches = launches_of(prover, kernel);
    guint case_count = 0;
    const Detail end = prover->is_thorough ? DETAIL_COUNT : DETAIL_COMMON + 1;
    for (Detail detail = DETAIL_COMMON; detail < end && best.outcome.reached < goal; detail++) {
        g_autoptr(GPtrArray) cases = cases_of(launches, detail);
        const bool is_new = detail == DETAIL_VALUES ? has_exact_values(launches)
                                                    : cases->len > case_count || lacks_block(launches);
        if (detail && (!is_new || cases->len > MAX_CASES)) continue;
        case_count = cases->len;
        Result result = prove_cases(prover, kernel, cases, detail, goal, best.outcome.reached, purse);
        const bool is_better = result.outcome.reached > best.outcome.reached ||
                               (!detail && best.outcome.reached == PROPERTY_BOUNDS);
        result_clear(is_better ? &best : &result);
        if (is_better) best = result;
    }
    return best;
}

static const Gap *misreading_of(const Ledger *ledger, const IrFunction *pattern) {
    for (guint i = 0; i < ledger->gaps->len; i++) {
        const Gap *gap = &g_array_index(ledger->gaps, Gap, i);
        if (gap->kernel == pattern && (gap->reason == GAP_NOT_PARSED || gap->reason == GAP_NOT_LOWERED))
            return gap;
    }
    return NULL;
}

// A finding takes back the proof. With no contract to break, the two can't both be right.
static void heed_hazard(const Prover *prover, const IrFunction *pattern, Result *whole, bool is_for_program) {
    const Hazard *hazard = g_hash_table_lookup(prover->hazards, pattern);
    if (!hazard || whole->outcome.reached < property_against(hazard)) return;
    const bool is_disputed = whole->outcome.reached > property_against(hazard);
    const char *text = "a run goes wrong here";
    if (is_disputed)
        text = is_for_program
                   ? "a run goes wrong here, though the proof says that none can; this is a fault in cudalint"
                   : "a run goes wrong here, so the program breaks the kernel's contract";
    g_free((char *)whole->outcome.obstacle.text);
    whole->outcome = (Outcome){property_against(hazard), {place_range(hazard->place), g_strdup(text), false}};
}

static Result prove_instantiations(const Prover *prover, const GPtrArray *kernels) {
    const Budgets *budgets = &prover->facts->budgets;
    const IrFunction *pattern = ((const IrFunction *)kernels->pdata[0])->pattern;
    // A solver of its own keeps a kernel's result apart from the kernels before it.
    g_autoptr(Solver) solver = solver_new(budgets->question_effort);
    Purse purse = {{solver, prover->is_thorough ? budgets->contract_questions : 0},
                   prover->is_thorough ? budgets->contract_steps : budgets->quick_contract_steps};
    // A thorough run tries the proof that a finding speaks against, as a test of both.
    Property goal = prover->is_thorough ? PROPERTY_COUNT : goal_for(prover->goals, pattern);
    g_autoptr(GArray) results = results_new();
    bool is_for_program = true;
    for (guint i = 0; i < kernels->len && (!i || goal > PROPERTY_BOUNDS); i++) {
        const Result result = prove_instantiation(prover, kernels->pdata[i], goal, &purse);
        g_array_append_val(results, result);
        goal = MIN(goal, result.outcome.reached);
        is_for_program &= result.is_for_program;
    }
    Result whole = results_combine(results);
    for (guint i = 0; i < results->len; i++) {
        const IrFunction *kernel = kernels->pdata[i];
        g_autofree char *own = phrases_joined(g_array_index(results, Result, i).phrases);
        if (*own)
            g_ptr_array_add(
                whole.phrases,
                g_strdup_printf("for %s (%s)", kernel->full_name ? kernel->full_name : kernel->name, own));
    }
    heed_hazard(prover, pattern, &whole, is_for_program);
    return whole;
}

static void prove_pattern(const Prover *prover, const IrFunction *pattern, const GPtrArray *kernels) {
    Ledger *ledger = prover->facts->ledger;
    const Gap *misreading = misreading_of(ledger, pattern);
    Result result =
        misreading ? result_of((Outcome){PROPERTY_BOUNDS, {misreading->range, misreading->detail, false}})
                   : prove_instantiations(prover, kernels);
    const Obstacle *obstacle = &result.outcome.obstacle;
    Proof proof = {
        .kernel = pattern, .reached = result.outcome.reached, .contract = g_steal_pointer(&result.phrases)};
    if (proof.reached == PROPERTY_BOUNDS) g_ptr_array_set_size(proof.contract, 0);
    if (proof.reached < PROPERTY_COUNT) {
        const char *remedy = prover->is_thorough ? "; the budget is spent" : "; --thorough tries harder";
        proof.range = obstacle->range.file ? obstacle->range : pattern->range;
        proof.obstacle = g_strconcat(obstacle->text, obstacle->is_budget ? remedy : NULL, NULL);
    }
    ledger_add_proof(ledger, proof);
    result_clear(&result);
}

void prove_kernels(IrProgram *program, const KernelFacts *facts, bool is_thorough) {
    if (!program->kernels->len) return;
    g_autoptr(GHashTable) hazards = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) goals = g_hash_table_new(NULL, NULL);
    Prover prover = {program, facts, is_thorough, hazards, goals, NULL};
    note_hazards(&prover);
    g_autoptr(Stage) stage = stage_new(program, facts->budgets.main_proof_steps);
    g_autoptr(GHashTable) launched = prover.launched =
        prove_program_launches(stage, &facts->budgets, facts->solver, is_thorough ? NULL : goals);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < program->kernels->len; i++) {
        IrFunction *pattern = ((const IrFunction *)program->kernels->pdata[i])->pattern;
        if (!g_hash_table_contains(facts->started, pattern) || !g_hash_table_add(done, pattern)) continue;
        g_autoptr(GPtrArray) kernels = g_ptr_array_new();
        for (guint j = i; j < program->kernels->len; j++)
            if (((const IrFunction *)program->kernels->pdata[j])->pattern == pattern)
                g_ptr_array_add(kernels, program->kernels->pdata[j]);
        prove_pattern(&prover, pattern, kernels);
    }
}
