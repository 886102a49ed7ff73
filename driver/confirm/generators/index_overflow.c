// index-overflow: a kernel computes the witness's expression in 32 bits, and the host compares it with the
// true value. Touching the address would take gigabytes.
#include "driver/confirm/generator.h"
#include "driver/confirm/harness.h"
#include "driver/confirm/probes.h"

static const char code[] = R"cuda(
using Index = std::conditional<kFixed, long long, ${narrow}>::type;

template <class Integer> __host__ __device__ Integer compute(Integer left, Integer right) { return ${expression}; }

__global__ void compute_index(long long left, long long right, long long *out) {
    volatile Index index = compute<Index>(left, right);
    *out = index;
}

int main() {
    long long *out = zeroed<long long>();
    compute_index<<<1, 1>>>(kLeft, kRight, out);
    SETUP(wait_for_gpu());
    __int128 exact = compute<__int128>(kLeft, kRight);
    if (fetch(out) != exact) symptom("the index is %lld instead of %.0Lf", fetch(out), (long double)exact);
    clean("the index is %lld", fetch(out));
}
)cuda";

static void pattern(Program *program, const json_t *witness) {
    static const char *const expressions[][2] = {
        {"+", "left + right"}, {"-", "left - right"}, {"<<", "left << right"}, {"narrow", "left"}};
    program->code = code;
    program->symptom = "the index differs from its true value";
    program->control = "the index is computed in 64 bits";
    program_slot(program, "expression", "left * right");
    for (size_t i = 0; i < G_N_ELEMENTS(expressions); i++)
        if (witness_is(witness, "operator", expressions[i][0]))
            program_slot(program, "expression", expressions[i][1]);
    program_slot(program, "narrow", witness_flag(witness, "signed", true) ? "int" : "unsigned");
    bool shifts = witness_is(witness, "operator", "<<");
    program_number(program, "kLeft", witness_number(witness, "left", 1 << 16, -INT64_MAX, INT64_MAX));
    program_number(
        program, "kRight",
        witness_number(witness, "right", 1 << 16, shifts ? 0 : INT32_MIN, shifts ? 31 : UINT32_MAX));
}

// `a * b` becomes `a * Exactly{} * b`, which groups in the same way.
static const char exact_operation[] = R"cuda(
struct Exactly {};
template <class T> struct Left { T value; };
template <class T> __host__ __device__ Left<T> operator ${operator}(T value, Exactly) { return {value}; }

template <class T, class U> __host__ __device__ auto operator ${operator}(Left<T> left, U right) {
    using Result = decltype(left.value ${operator} right);
    long long exact = (long long)left.value ${operator} (long long)right;
    ON_DEVICE(reached());
    if (!kFixed && sizeof(Result) < sizeof exact && exact != (Result)exact) ON_DEVICE(caught(left.value, right, (Result)exact));
    return std::conditional_t<kFixed, long long, Result>(exact);
}
)cuda";

static bool probe_operation(Program *program, const json_t *witness) {
    const SourceRange range = program->finding->range;
    const char *operation = witness_is(witness, "operator", "+") ? "+" : "*";
    const Token *sign = probe_operator(probe_span(program, range), operation);
    if (!sign || !witness_is(witness, "operator", operation) || token_is(sign + 1, "=")) return false;
    g_autofree char *operand = g_strdup_printf(" harness::Exactly{} %s", operation);
    probe_after(program, range.file, sign, operand);
    program->symptom = "the flagged operation gives another value than it would in 64 bits";
    program->control = "it is done in 64 bits";
    probe_tools(program, exact_operation, "%lld ${operator} %lld gave %lld");
    program_slot(program, "operator", operation);
    program_slot(program, "examine",
                 "launch(0);\n    require_reached();\n    clean(\"the flagged operation was exact\");");
    return true;
}

static const char exact_conversion[] = R"cuda(
template <class T> __host__ __device__ T narrowed(T value) {
    ON_DEVICE(reached());
    if ((__int128)value != (${narrow})value) ON_DEVICE(caught(value, (${narrow})value));
    return value;
}
)cuda";

static bool probe_conversion(Program *program, const json_t *witness) {
    const SourceRange range = program->finding->range;
    const Span value = probe_span(program, range);
    // A cast that is written out lies inside the range, and the probe would see only its result.
    if (!value.first || !witness_is(witness, "operator", "narrow") ||
        span_find(value, "int unsigned static_cast"))
        return false;
    probe_before(program, range.file, value.first, "harness::narrowed(");
    probe_after(program, range.file, value.end - 1, ")");
    program->symptom = "the flagged value changes when it is narrowed";
    program->clean_is_open = true;
    harness_control_alone(program);
    probe_tools(program, exact_conversion, "%lld became %lld");
    program_slot(program, "narrow", witness_flag(witness, "signed", true) ? "int" : "unsigned");
    program_slot(program, "examine",
                 "launch(0);\n    require_reached();\n    clean(\"the flagged value fitted\");");
    return true;
}

static void kernel(Program *program, const json_t *witness) {
    program->extent = EXTENT_HUGE;
    // A note has no operands, since it takes larger sizes than the witness's.
    program->clean_is_open = !witness_field(witness, "left");
    if (probe_operation(program, witness) || probe_conversion(program, witness)) return;
    program->symptom = "memcheck reports an access through the wrapped index";
    program->sanitizer = SANITIZER_MEMCHECK;
    program->clean_is_open = true;
    harness_control_alone(program);
}

const Generator index_overflow_generator = {.pattern = pattern, .kernel = kernel};
