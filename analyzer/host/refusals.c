// Calls that the runtime or a library is going to refuse.
#include "analyzer/host/path.h"

#include "analyzer/eval/inputs.h"
#include "analyzer/ir/query.h"

// The values of the libraries' statuses. The driver's are the runtime's.
enum { INVALID_VALUE = 1, INVALID_PITCH = 12, ALREADY_REGISTERED = 712 };
enum { BLAS_INVALID_VALUE = 7, FFT_INVALID_VALUE = 4, FFT_INVALID_SIZE = 8 };

static bool is_refusing_status(RefusalKind kind, int64_t status) {
    switch (kind) {
    case REFUSED_PITCH: return status == INVALID_VALUE || status == INVALID_PITCH;
    case REFUSED_LEADING_DIMENSION: return status == BLAS_INVALID_VALUE;
    case REFUSED_TRANSFORM_SIZE:
    case REFUSED_TRANSFORM_TYPE: return status == FFT_INVALID_VALUE || status == FFT_INVALID_SIZE;
    case REFUSED_REGISTRATION: return status == ALREADY_REGISTERED;
    default: return status == INVALID_VALUE;
    }
}

typedef struct {
    const Refusal *refusal;
    bool is_expected;
} Expectation;

static bool has_status_type(const Expectation *expectation, const IrNode *node) {
    return g_str_equal(ir_without_conversions(node)->type->name,
                       expectation->refusal->actor.place.node->type->name);
}

// A comparison, or a call such as `expect(result, cudaErrorInvalidValue)`.
static void find_test_of_status(const IrNode *node, void *context) {
    Expectation *expectation = context;
    if (node->kind != IR_CALL && !(node->kind == IR_BINARY && ir_is_comparison(node->op))) return;
    bool has_result = false;
    bool has_status = false;
    for (uint32_t i = 0; i < node->count; i++) {
        const IrNode *operand = ir_without_conversions(node->children[i]);
        if (operand->kind != IR_INTEGER)
            has_result |= has_status_type(expectation, operand);
        else if (node->kind == IR_BINARY || has_status_type(expectation, operand))
            has_status |= is_refusing_status(expectation->refusal->kind, operand->number);
    }
    expectation->is_expected |= has_result && has_status;
}

void path_refuse(Path *path, const Refusal *refusal) {
    Expectation expectation = {refusal, false};
    for (const Frame *frame = path->machine->frame; frame; frame = frame->caller)
        if (frame->function->body) ir_walk(frame->function->body, find_test_of_status, &expectation);
    if (expectation.is_expected) return;
    if (path->machine->doubt.guessed)
        ledger_gap(path_ledger(path), GAP_EXCUSED, NULL, place_range(refusal->actor.place),
                   "this call may be refused, but a condition on data may keep the host from it");
    else if (path_is_news(path, hash_mix(g_str_hash("refusal"), refusal->kind), refusal->actor.place))
        g_array_append_val(path->analysis->facts->refusals, *refusal);
}

typedef struct {
    Symbols *symbols;
    Scalar given, least;
} Minimum;

static bool falls_short(void *context) {
    const Minimum *minimum = context;
    const Scalar given = symbols_value(minimum->symbols, minimum->given);
    const Scalar least = symbols_value(minimum->symbols, minimum->least);
    return given.certainty != UNKNOWN && least.certainty != UNKNOWN && given.number < least.number &&
           (given.certainty == EXACT || given.number > 0);
}

static bool falls_short_in_step(Minimum *minimum) {
    const Scalar given = symbols_value(minimum->symbols, minimum->given);
    const Scalar least = symbols_value(minimum->symbols, minimum->least);
    return falls_short(minimum) &&
           sizes_are_comparable(minimum->symbols, least.sizes, least.number, given.sizes, given.number);
}

// Two sizes that the code takes apart from each other, as a matrix's rows and columns, may differ.
static bool falls_short_apart(Minimum *minimum) {
    Symbol *given = symbols_leaf(minimum->symbols, minimum->given);
    const Symbol *least = symbols_leaf(minimum->symbols, minimum->least);
    // A field's value may be tied to another's by code out of sight.
    const bool are_free = given && least && given != least && symbol_is_free(given) &&
                          symbol_is_free(least) && (given->source == SOURCE_TYPED_IN || !given->origin) &&
                          (least->source == SOURCE_TYPED_IN || !least->origin);
    return are_free && (falls_short(minimum) ||
                        (symbols_try(minimum->symbols, given, least->value / 2) && falls_short(minimum)));
}

bool path_require_at_least(Path *path, Refusal refusal, Scalar given, Scalar least, bool is_other_size) {
    if ((given.marks | least.marks) & (MARK_GUESS | MARK_DATA | MARK_OPAQUE) || given.region ||
        least.region || given.fingerprint == least.fingerprint)
        return true;
    Minimum minimum = {path->symbols, given, least};
    const GPtrArray *tried = symbols_reset_bits(path->symbols);
    const bool is_short = falls_short_in_step(&minimum) || (is_other_size && falls_short_apart(&minimum));
    if (is_short) {
        for (guint i = 0; i < tried->len; i++)
            if (((const Symbol *)tried->pdata[i])->is_size)
                symbol_lower(path->symbols, tried->pdata[i], LEAST_SIZE, falls_short, &minimum);
        refusal.given = symbols_value(path->symbols, given).number;
        refusal.least = symbols_value(path->symbols, least).number;
        refusal.assumptions = assumptions_of(path->analysis->facts->kernels.arena, tried);
        path_refuse(path, &refusal);
    }
    symbols_untry(path->symbols);
    return !is_short;
}
