// What a rule's check is given, and the phrases and witness fields that several rules share.
#pragma once

#include "analyzer/host/facts.h"
#include "rules/finding.h"

#include <inttypes.h>

// The places that the first `count` findings point at.
typedef struct {
    GHashTable *places;
    guint count;
} PlaceIndex;

typedef struct {
    const Facts *facts;
    GPtrArray *findings;
    RuleId rule; // The one being checked.
    GStringChunk *texts;
    PlaceIndex *index;
    struct Written *written; // See written.h.
} Report;

#define RULE(id, name, severity, on) void check_##id(Report *report);
#include "rules/rules.def"
#undef RULE

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and the names that are declared.
// Loops over a GArray of facts.
#define FOR_EACH_FACT(Type, fact, array)                                                                     \
    for (const Type *fact = (const Type *)(void *)(array)->data;                                             \
         fact && fact < (const Type *)(void *)(array)->data + (array)->len; fact++)

// Loops over the hazards of one kind.
#define FOR_EACH_HAZARD(report, hazard, kind)                                                                \
    for (guint hazard##_next = 0; hazard##_next != G_MAXUINT; hazard##_next = G_MAXUINT)                     \
        for (const Hazard *hazard = NULL; (hazard = next_hazard(report, kind, &hazard##_next));)
// NOLINTEND(bugprone-macro-parentheses)
const Hazard *next_hazard(const Report *report, HazardKind kind, guint *next);

// report.c
Finding *report_at(Report *report, Severity severity, SourceRange range, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void relate_callers(Finding *finding, Place place);
void relate_launch(Report *report, Finding *finding, const LaunchFact *launch);
void relate_graph_launch(Finding *finding, const Actor *actor);
void relate_origin(Report *report, Finding *finding, const Buffer *buffer);
// Whether a rule earlier in rules.def, or this one, has a finding that points at `range`.
bool is_reported(const Report *report, RuleId rule, SourceRange range);

// phrases.c: the report owns the text.
const char *say(Report *report, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *say_source(Report *report, const IrNode *node); // NULL if it is long or comes from a macro.
const char *say_bytes(Report *report, int64_t bytes);
const char *say_shape(Report *report, const Amount shape[3]);
const char *say_index(Report *report, const int64_t index[3], const Amount shape[3]);
const char *say_thread(Report *report, const LaunchFact *launch, const Access *access, bool with_block);
const char *say_element(Report *report, const Access *access, const Buffer *buffer);
const char *say_buffer(Report *report, const Buffer *buffer);
const char *say_actor(Report *report, const Actor *actor);
const char *say_stream(Report *report, const Actor *actor);
const char *say_other_stream(Report *report, const Actor *actor, const Actor *first);
const char *say_verb(AccessKind kind);
const char *say_memory(MemorySpace space);
const char *say_assumptions(Report *report, Assumptions assumptions,
                            uint32_t sizes); // ", with n = 257", or "".

// A message with those at its end that it doesn't name already.
const char *say_with_assumptions(Report *report, const char *said, Assumptions assumptions, uint32_t sizes);

// tensors.c
// A finding at the work, with the places and the witness that the rules on tensors share.
Finding *report_tensor(Report *report, Severity severity, const TensorFact *fact, const char *message);
const char *say_tensor(Report *report, const TensorFact *fact);

// witness.c
void json_put(json_t *object, const char *key, json_t *value); // Does nothing with NULL.
void witness_set(Finding *finding, const char *key, json_t *value);
void witness_set_text(Finding *finding, const char *key, const char *text); // Left out if NULL.
void witness_set_number(Finding *finding, const char *key, int64_t number);
void witness_set_amount(Finding *finding, const char *key, Amount amount); // Left out if unknown.
void witness_set_element(Finding *finding, const IrType *type);
void witness_set_assumptions(Report *report, Finding *finding, Assumptions assumptions, uint32_t sizes);
// Says in the message too that the finding holds on the path that fixes these values.
void witness_set_conditions(Report *report, Finding *finding, Assumptions conditions);
json_t *access_json(const Access *access, const Buffer *buffer);
json_t *operation_json(const BufferUse *use);
json_t *triple_json(const int64_t values[3]);
json_t *text_json(const char *text);
const char *actor_call_name(const Actor *actor); // A function's name, "kernel" or "host".
const char *assumption_name(Report *report, const Assumption *assumption);

// launch_witness.c
void witness_set_hazard(Report *report, Finding *finding,
                        const Hazard *hazard); // Its launch and its assumptions.
json_t *launch_json(const Facts *facts, const LaunchFact *launch);
// Sets `launch` to one that allocates this block of the device heap.
void witness_set_producer(Report *report, Finding *finding, const Buffer *block);
