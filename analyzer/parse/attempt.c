// Four loops, from the outside in: macros from the build files, and concessions to code that clang rejected;
// headers from the project's tree; less and less of the header cache; repairs to the text. Each goes round
// again only for an error that it may cure.
#include "analyzer/parse/attempt.h"

#include "analyzer/parse/absences.h"
#include "analyzer/parse/arguments.h"
#include "analyzer/parse/errors.h"
#include "analyzer/parse/guards.h"
#include "analyzer/parse/header_cache.h"
#include "analyzer/parse/header_order.h"
#include "analyzer/parse/invocation.h"
#include "analyzer/parse/libraries.h"
#include "analyzer/parse/prefix.h"
#include "analyzer/parse/project_headers.h"
#include "analyzer/parse/repairs.h"
#include "analyzer/parse/search_path.h"

enum { MOST_REPAIR_ROUNDS = 3, MOST_SEARCH_ROUNDS = 4, MOST_PREFIX_ROUNDS = 3, MOST_DEFINITION_ROUNDS = 3 };

typedef struct {
    CXIndex index;
    const ParseOptions *options;
    HeaderFinder *finder;
    GHashTable *repaired;   // Path to GString.
    GPtrArray *definitions; // Of strings that outlive it: the -D flags that were added.
} Parser;

void attempt_free(Attempt *attempt) {
    if (!attempt) return;
    g_array_unref(attempt->errors);
    g_ptr_array_unref(attempt->files);
    g_ptr_array_unref(attempt->sought);
    g_ptr_array_unref(attempt->folders);
    g_ptr_array_unref(attempt->definitions);
    clang_disposeTranslationUnit(attempt->translation);
    g_free(attempt);
}

static ParseRequest request_for_file(const Parser *parser) {
    ParseRequest request = {
        .path = parser->options->path, .with_project = true, .repaired = parser->repaired};
    const char *text = g_bytes_get_data(parser->options->text, &request.length);
    request.text = text ? text : "";
    return request;
}

static void *copy_text(const void *text, G_GNUC_UNUSED void *unused) {
    return g_strdup(text);
}

static void note_precompiled(Attempt *attempt, const Precompiled *header) {
    if (!header) return;
    for (guint i = 0; i < header->inputs->len; i++)
        g_ptr_array_add(attempt->files, g_strdup(header->inputs->pdata[i]));
    for (char **name = header->sought; *name; name++) g_ptr_array_add(attempt->sought, g_strdup(*name));
    if (header->is_new)
        attempt->stats.headers_built++;
    else
        attempt->stats.headers_reused++;
}

// Parses on top of `layer` and its `base`, `base` alone, or neither.
static Attempt *parse_on(const Parser *parser, const Dialect *dialect, const Precompiled *base,
                         const Precompiled *layer) {
    const Precompiled *top = layer ? layer : base;
    ParseRequest request = request_for_file(parser);
    request.precompiled = top ? top->path : NULL;
    request.skips_ending =
        top && dialect->kind == SOURCE_CUDA && !project_may_have_virtuals(dialect, parser->options->text);
    for (int round = 0;; round++) {
        CXTranslationUnit translation = invoke_clang(dialect, parser->index, &request);
        if (!translation) {
            if (top) header_cache_discard(top);
            return NULL;
        }
        g_autoptr(Attempt) attempt = g_new0(Attempt, 1);
        attempt->translation = translation;
        attempt->errors = errors_collect(translation);
        attempt->files = files_read(translation);
        attempt->sought = g_ptr_array_new_with_free_func(g_free);
        attempt->definitions = g_ptr_array_copy(parser->definitions, NULL, NULL);
        attempt->folders = search_path_folders(dialect, true);
        g_ptr_array_extend(attempt->sought, dialect->forced, copy_text, NULL);
        if (round < MOST_REPAIR_ROUNDS && repairs_apply(parser->repaired, translation, attempt->errors))
            continue;
        note_precompiled(attempt, base);
        note_precompiled(attempt, layer);
        absences_note_stand_ins(attempt->errors, attempt->files);
        return g_steal_pointer(&attempt);
    }
}

// Its text is its key in the cache, so it names the stand-ins that it is read without.
static char *prefix_of(const Parser *parser, const Dialect *dialect, size_t limit) {
    const ParseRequest file = request_for_file(parser);
    g_autofree char *prefix = prefix_build(dialect, file.path, file.text, file.length, limit);
    if (!prefix) return NULL;
    GString *text = g_string_new(prefix);
    for (guint i = 0; i < dialect->found->optional->len; i++)
        g_string_append_printf(text, "// %s\n", ((const Library *)dialect->found->optional->pdata[i])->name);
    return g_string_free(text, FALSE);
}

// A prefix that is refused for one of its headers is tried again, up to that one.
static Precompiled *longest_layer(const Parser *parser, const Dialect *dialect, const Precompiled *base) {
    Precompiled *layer = NULL;
    size_t limit = G_MAXSIZE;
    for (int round = 0; !layer && limit > 0 && round < MOST_PREFIX_ROUNDS; round++) {
        g_autofree char *prefix = prefix_of(parser, dialect, limit);
        if (!prefix) break;
        layer = header_cache_layer(parser->options->cache_dir, dialect, base, prefix, &limit);
    }
    return layer;
}

static Attempt *parse_with_cache(const Parser *parser, const Dialect *dialect) {
    const char *cache_dir = parser->options->cache_dir;
    g_autoptr(Precompiled) base = cache_dir ? header_cache_base(cache_dir, dialect) : NULL;
    if (!base) return NULL;
    g_autoptr(Precompiled) layer = longest_layer(parser, dialect, base);
    Attempt *attempt = layer ? parse_on(parser, dialect, base, layer) : NULL;
    if (attempt && !errors_may_come_of_order(attempt->translation, attempt->errors, dialect)) return attempt;
    attempt_free(attempt);
    return parse_on(parser, dialect, base, NULL);
}

static Attempt *parse_conceding(const Parser *parser, unsigned concessions) {
    g_auto(Dialect) dialect = dialect_new(parser->options, concessions);
    g_ptr_array_extend(dialect.language, parser->definitions, copy_text, NULL);
    dialect.found = finder_found(parser->finder);
    finder_look_ahead(parser->finder, &dialect);
    for (int round = 0;; round++) {
        Attempt *attempt = parse_with_cache(parser, &dialect);
        if (!attempt) attempt = parse_on(parser, &dialect, NULL, NULL);
        if (!attempt || round == MOST_SEARCH_ROUNDS ||
            !finder_mend(parser->finder, &dialect, attempt->errors))
            return attempt;
        attempt_free(attempt);
        g_hash_table_remove_all(parser->repaired); // Some were made for want of that header.
    }
}

static bool may_cure(Concession concession, const ParseError *error, const ParseOptions *options) {
    const SourceKind kind = source_kind(options);
    switch (concession) {
    case CONCEDE_CXX20: return kind != SOURCE_C && !named_standard(options) && error_suggests_cxx20(error);
    case CONCEDE_CXX14: return kind != SOURCE_C && !named_standard(options) && error_suggests_cxx14(error);
    case CONCEDE_OLD_GPU: return kind == SOURCE_CUDA && !options->arch && error_suggests_old_gpu(error);
    case CONCEDE_RETIRED_API: return error_names_retired_api(error);
    case CONCEDE_RETIRED_PROPERTIES:
        return kind != SOURCE_CUDA &&
               g_pattern_match_simple("no member named * in '*cudaDeviceProp'", error->message);
    case CONCEDE_THRUST_HEADERS:
        return kind == SOURCE_CUDA && options->toolkit &&
               g_pattern_match_simple("no * in namespace 'thrust'*", error->message);
    case CONCEDE_COMMON_HEADERS: return kind != SOURCE_C && error_names_standard_library(error);
    case CONCEDE_TORCH_MACROS: return kind == SOURCE_CUDA && error_suggests_torch_macros(error);
    }
    return false;
}

static bool is_worth_trying(Concession concession, const Attempt *attempt, const ParseOptions *options) {
    for (guint i = 0; i < attempt->errors->len; i++) {
        const ParseError *error = &g_array_index(attempt->errors, ParseError, i);
        if (error->kind == ERROR_IN_USER_CODE && may_cure(concession, error, options)) return true;
    }
    return false;
}

static void free_text(void *text) {
    g_string_free(text, TRUE);
}

// Keeps the attempt with fewer errors in `best`, and frees the other. True if that is a change.
static bool improves(Attempt **best, Attempt *other) {
    const bool is_better = other && errors_count(other->errors, ERROR_IN_USER_CODE) <
                                        errors_count((*best)->errors, ERROR_IN_USER_CODE);
    attempt_free(is_better ? *best : other);
    if (is_better) *best = other;
    return is_better;
}

static guint names_missed_by_libraries(const Attempt *attempt) {
    guint count = 0;
    for (guint i = 0; i < attempt->errors->len; i++) {
        const ParseError *error = &g_array_index(attempt->errors, ParseError, i);
        count += error->kind == ERROR_IN_SYSTEM_HEADER && error_is_failed_lookup(error);
    }
    return count;
}

// Clang is silent about each use of what a system header then fails to declare.
static bool outdates_a_library(Concession concession, const Attempt *before, const Attempt *after) {
    return (concession & (CONCEDE_CXX14 | CONCEDE_OLD_GPU)) &&
           names_missed_by_libraries(after) > names_missed_by_libraries(before);
}

static void want_definition(const Parser *parser, const char *macro) {
    const char *flag = macro ? finder_stated_definition(parser->finder, macro) : NULL;
    if (flag && !g_ptr_array_find(parser->definitions, flag, NULL) &&
        !is_settled_by_flag(parser->options, macro))
        g_ptr_array_add(parser->definitions, (char *)flag);
}

// Adds the flags that the build files state for the macros that `attempt` misses. False if there are none.
static bool want_definitions(const Parser *parser, const Attempt *attempt) {
    const ParseError *first = errors_first(attempt->errors, ERROR_IN_USER_CODE);
    if (!first || !parser->options->header_tree) return false;
    const guint known = parser->definitions->len;
    for (guint i = 0; i < attempt->errors->len; i++) {
        const ParseError *error = &g_array_index(attempt->errors, ParseError, i);
        g_autofree char *name = error->kind == ERROR_IN_USER_CODE ? error_undeclared_name(error) : NULL;
        if (name && !g_str_has_prefix(error->message, "no ")) want_definition(parser, name); // Not a member.
    }
    if (parser->definitions->len > known) return true;
    g_auto(Guard) guard = guard_find(first, attempt->folders);
    want_definition(parser, guard.macro);
    return parser->definitions->len > known;
}

static void define_as_stated(const Parser *parser, Attempt **best) {
    for (int round = 0; round < MOST_DEFINITION_ROUNDS && want_definitions(parser, *best); round++)
        if (!improves(best, parse_conceding(parser, 0))) break;
    g_ptr_array_set_size(parser->definitions, (int)(*best)->definitions->len);
}

static guint faults_of(const Attempt *attempt) {
    return errors_count(attempt->errors, ERROR_IN_USER_CODE) +
           errors_count(attempt->errors, ERROR_MISSING_HEADER);
}

// The build that gives a file to nvcc also turns its CUDA code on. If that code lacks something, it stays a
// gap.
static void turn_cuda_on(const Parser *parser, Attempt **best) {
    if (!parser->options->header_tree || source_kind(parser->options) != SOURCE_CUDA) return;
    g_autofree char *macro = guard_hiding_cuda((*best)->translation);
    if (!macro || is_settled_by_flag(parser->options, macro)) return;
    g_autofree char *flag = g_strconcat("-D", macro, NULL);
    g_ptr_array_add(parser->definitions, (char *)g_intern_string(flag));
    Attempt *other = parse_conceding(parser, 0);
    const bool is_kept = other && faults_of(other) <= faults_of(*best);
    attempt_free(is_kept ? *best : other);
    if (is_kept) *best = other;
    g_ptr_array_set_size(parser->definitions, (int)(*best)->definitions->len);
}

Attempt *attempt_best(CXIndex index, const ParseOptions *options, HeaderFinder *finder) {
    g_autoptr(GHashTable) repaired = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_text);
    g_autoptr(GPtrArray) definitions = g_ptr_array_new();
    Parser parser = {index, options, finder, repaired, definitions};
    unsigned granted = 0;
    Attempt *best = parse_conceding(&parser, granted);
    if (!best) return NULL;
    turn_cuda_on(&parser, &best);
    define_as_stated(&parser, &best);
    for (Concession each = CONCEDE_CXX20; each <= LAST_CONCESSION; each <<= 1) {
        if (!is_worth_trying(each, best, options)) continue;
        Attempt *other = parse_conceding(&parser, granted | each);
        if (other && outdates_a_library(each, best, other)) g_clear_pointer(&other, attempt_free);
        if (improves(&best, other)) granted |= each;
    }
    absences_drop_harmless(best->errors, repairs_hide_types(repaired));
    return best;
}
