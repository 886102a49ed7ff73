#include "analyzer/solve/launches.h"

#include "analyzer/ir/query.h"

#include <string.h>

enum { MAX_NESTING = 2 };

static IrFunction *main_of(const IrProgram *program) {
    // Code that didn't parse may launch anything.
    for (guint i = 0; i < program->omissions->len; i++)
        if (g_array_index(program->omissions, IrOmission, i).kind == OMISSION_UNPARSED) return NULL;
    for (guint i = 0; i < program->roots->len; i++)
        if (g_str_equal(((const IrFunction *)program->roots->pdata[i])->name, "main"))
            return program->roots->pdata[i];
    return NULL;
}

static void spread_loose(const Stage *stage, const IrFunction *function) {
    for (guint i = 0; function->callees && i < function->callees->len; i++) {
        IrFunction *callee = function->callees->pdata[i];
        if (!g_hash_table_add(stage->loose, callee)) continue;
        ir_body(stage->program, callee);
        spread_loose(stage, callee);
    }
}

// A library's templates, and the start and the end of the program, call these with no call in sight.
static bool may_run_unseen(const IrFunction *function) {
    return !function->is_library && !ir_is_lambda(function->owner) &&
           (function->is_constructor || strchr(function->name, '~') || strstr(function->name, "operator"));
}

// A function that was not followed may be called in some other way, and so may all that it names.
static void drop_loose(const Stage *stage, GHashTable *outcomes) {
    // The IR has no call of a global's or a static local's initialiser.
    const GPtrArray *globals = stage->program->globals;
    for (guint i = 0; i < globals->len; i++) {
        const IrVariable *global = globals->pdata[i];
        if (global->storage == STORAGE_HOST && global->initializer)
            ir_body(stage->program, global->initializer);
    }
    const GPtrArray *functions = stage->program->functions;
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *function = functions->pdata[i];
        if (!g_hash_table_contains(stage->entered, function) ||
            g_hash_table_contains(stage->loose, function) || (function->on_host && may_run_unseen(function)))
            spread_loose(stage, function);
    }
    for (guint i = 0; i < functions->len; i++)
        if (g_hash_table_contains(stage->loose, functions->pdata[i]))
            g_hash_table_remove(outcomes, functions->pdata[i]);
}

// What a kernel's launches have had so far.
typedef struct {
    Outcome worst; // First, since the caller sees only this.
    Counsel counsel;
    int64_t work;
} Account;

static void prove_launch(Stage *stage, const Scene *scene, Account *account, GPtrArray *scenes) {
    const int64_t before = stage->terms->work;
    stage->work_limit = before + account->work;
    bool is_followed = false;
    Outcome outcome = {PROPERTY_BOUNDS, obstacle_at(stage, NULL, "no GPU would start one of its launches")};
    if (scene->nesting > MAX_NESTING)
        outcome.obstacle = obstacle_at(stage, NULL, "its launches are nested too deeply");
    else if (scene->given != stage->terms->zero && account->worst.reached > PROPERTY_BOUNDS)
        outcome = check_scene(stage, scene, &account->counsel, account->worst.reached, scenes, &is_followed);
    account->work -= stage->terms->work - before;
    if (outcome.reached < account->worst.reached) account->worst = outcome;
    if (!is_followed) spread_loose(stage, scene->kernel);
}

GHashTable *prove_program_launches(Stage *stage, const Budgets *budgets, Solver *solver, GHashTable *goals) {
    GHashTable *accounts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    IrFunction *main = main_of(stage->program);
    g_autoptr(Trace) host = main ? encode_main(stage, main) : NULL;
    for (guint i = 0; host && !host->obstacle.text && i < host->scenes->len; i++) {
        const Scene *scene = host->scenes->pdata[i];
        Account *account = g_hash_table_lookup(accounts, scene->kernel);
        if (!account) {
            g_hash_table_insert(accounts, scene->kernel, account = g_new(Account, 1));
            *account = (Account){{goal_for(goals, scene->kernel), {.text = NULL}},
                                 {solver, budgets->launch_questions},
                                 budgets->launch_proof_steps};
        }
        prove_launch(stage, scene, account, host->scenes);
    }
    if (g_hash_table_size(accounts)) drop_loose(stage, accounts);
    return accounts;
}
