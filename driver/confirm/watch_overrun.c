// memcheck sees an overrun of global memory. It misses one that lands in the next shared, local or constant
// array, or that the compiler drops, so there a probe compares the address with the array's.
#include "driver/confirm/harness.h"
#include "driver/confirm/probes.h"
#include "driver/confirm/watches.h"
#include "rules/support/statements.h"

static const char within_array[] = R"cuda(
__device__ volatile long long array_start, array_bytes;
__device__ __align__(64) char elsewhere[1024];

template <class T> __host__ __device__ void note_array(const T &array) {
    ON_DEVICE(array_start = address_of(&array), array_bytes = sizeof array);
}
template <class T> __host__ __device__ void note_array(T *const &) {} // A pointer of the same name hides it.

template <class T> __host__ __device__ const volatile void *start_of(const T &object) { return &object; }
template <class T> __host__ __device__ const volatile void *start_of(T *const &pointer) { return pointer; }

// The same code may serve other arrays too, so `base` tells whether this one is meant.
template <class T> __host__ __device__ T &within(const volatile void *base, T &element) {
#ifdef __CUDA_ARCH__
    long long start = array_start, bytes = array_bytes, offset = address_of(&element) - start;
    if (address_of(base) < start || address_of(base) >= start + bytes) return element;
    reached();
    if (offset >= 0 && offset + (long long)sizeof element <= bytes) return element;
    if (kFixed) return *(T *)elsewhere;
    caught(thread_rank(), offset, bytes);
#endif
    return element;
}
)cuda";

static bool probe_array(Program *program, const json_t *witness) {
    const SourceRange declared = probe_related(program, 0);
    const Span name = probe_span(program, declared);
    const Target target = probe_target(program, program->finding->range, witness_field(witness, "access"));
    const char *base = probe_base(target);
    if (!base || span_length(name) != 1 || !witness_is(witness, "access.name", name.first->text) ||
        span_find((Span){token_statement_start(name.first), name.first}, "extern"))
        return false;

    g_autofree char *note = g_strdup_printf(" harness::note_array(%s);", name.first->text);
    const bool is_noted_apart = probe_is_in_function(name.first);
    if (is_noted_apart) probe_after(program, declared.file, statement_end(name.first) - 1, note);
    g_autofree char *opening =
        is_noted_apart ? g_strdup_printf("harness::within(harness::start_of(%s), ", base)
                       : g_strdup_printf("harness::within((harness::note_array(%s), harness::start_of(%s)), ",
                                         name.first->text, base);
    probe_wrap(program, target, opening);
    probe_tools(program, within_array, "thread %lld of its block used byte %lld of an array of %lld");
    program_slot(
        program, "examine",
        "launch(0);\n    require_reached();\n    clean(\"the flagged access stayed inside the array\");");
    program->symptom = "the flagged access lands outside its array";
    program->control = "an access outside the array goes to spare memory";
    return true;
}

static bool is_allocated(const json_t *witness) {
    const json_t *buffers = witness_field(witness, "launch.buffers");
    for (size_t i = 0; i < json_array_size(buffers); i++)
        if (json_equal(witness_field(json_array_get(buffers, i), "buffer"), witness_field(witness, "buffer")))
            return !witness_field(json_array_get(buffers, i), "variable");
    return !witness_is(witness, "memory", "shared") && !witness_is(witness, "memory", "local") &&
           !witness_is(witness, "memory", "constant");
}

void watch_overrun(Program *program, const json_t *witness) {
    if (witness_field(witness, "call") && !witness_is(witness, "call", "kernel"))
        program->refusal = "the access is made inside a library";
    program->extent = EXTENT_WHOLE;
    program->clean_is_open = witness_flag(witness, "rests_on_data", false);
    if (probe_array(program, witness)) return;
    program->symptom = "memcheck reports an invalid access on the flagged line";
    program->sanitizer = SANITIZER_MEMCHECK;
    if (is_allocated(witness)) {
        const int64_t offset =
            witness_number(witness, "access.offset", 0, -MAX_BUFFER_BYTES, MAX_BUFFER_BYTES);
        const int64_t size =
            MAX(witness_size(witness, "allocated_bytes", 0), witness_size(witness, "needed_bytes", 0));
        harness_control_with_room(program, MAX(MIN(size, MAX_BUFFER_BYTES), ABS(offset)));
    } else {
        program->clean_is_open = true;
        harness_control_alone(program);
    }
}
