// Turns the IR into terms, for one thread that stands for any. All paths are followed at once and merged,
// calls are inlined, and a loop is run for one round that stands for any. Whatever a real thread does, some
// values of the variables make the terms say so. A value that isn't followed, such as a real, is NULL. Only
// analyzer/solve/encode/ includes this.
#pragma once

#include "analyzer/solve/encode/scene.h"

enum { MAX_LOOP_DEPTH = 12 };

// One point of the code, by all the paths that lead to it.
typedef struct {
    const Term *guard;   // Holds for a thread that is here; zero if none can be.
    const Term *control; // See Meeting.
    GArray *slots;       // Of Slot, sorted. What has no slot is unknown.
} State;

// A loop or a switch, with the paths that have jumped to its end or to its next round.
typedef struct Exits {
    struct Exits *outer;
    const IrNode *node;
    guint scope;
    State broken, continued;
} Exits;

typedef struct Activation {
    struct Activation *caller;
    const IrFunction *function;
    Object **locals;
    Object *result;
    Exits *exits;
    guint scope;
    const IrVariable *released; // Is about to be returned in place.
    State returned;
} Activation;

typedef struct {
    Object *object;
    const IrNode *declaration; // NULL for a parameter.
} Declared;

typedef struct {
    Stage *stage;
    Terms *terms;
    const Scene *scene; // NULL on the host.
    Contract *contract;
    Lessons *lessons;
    Trace *trace;
    State state;
    Activation *frame;
    GArray *declared; // Of Declared, for the scopes that are open.
    Object *phases;   // Its slots count the barriers that were passed.
    Object *dynamic_shared;
    GHashTable *shared;      // The Object of each shared variable.
    GHashTable *read_as_set; // The objects that were taken not to change.
    const Term *rounds[MAX_LOOP_DEPTH];
    uint32_t loop_depth, call_depth;
    uint32_t oldest_escaped; // The least id of an object that has escaped in the running pass of a loop.
} Encoder;

const Term *encode(Encoder *encoder, const IrNode *node);
const Term *encode_followed(Encoder *encoder, const IrNode *node); // Never NULL.

static inline bool is_live(const Encoder *encoder, const State *state) {
    return state->guard != encoder->terms->zero && !encoder->trace->obstacle.text;
}

// unknowns.c
// encoder.c
void give_up(Encoder *encoder, const IrNode *node, const char *format, ...) G_GNUC_PRINTF(3, 4);
const Term *unknown_value(Encoder *encoder, const IrType *type);
// An unknown function of the block and of the rounds of the enclosing loops.
const Term *unknown_of_round(Encoder *encoder, Wide low, Wide high);

// states.c
State state_dead(const Encoder *encoder);
State state_copy(const State *state);
void state_clear(State *state);
State state_take(Encoder *encoder); // Leaves the encoder's own dead.
void state_resume(Encoder *encoder, State state);
void state_narrow(Encoder *encoder, State *state, const Term *condition);
// Takes over `other`. `condition` tells the paths of `into` from it, and may be NULL.
void state_merge(Encoder *encoder, State *into, State other, const Term *condition);
const Slot *state_find(const State *state, const Object *object, int64_t offset);
void state_set(State *state, Slot slot);
// Makes the bytes unknown. Unless they are overwritten, the pointers in them are lost.
void state_forget(Encoder *encoder, const Object *object, int64_t offset, int64_t bytes, bool is_overwritten);
void escape_value(Encoder *encoder, const Term *value);
void escape_contents(Encoder *encoder, const Object *object);

// arithmetic.c
const Term *without_wraps(Terms *terms, const Term *term, const IrType *type);
const Term *convert_value(Encoder *encoder, const Term *value, const IrType *from, const IrType *to);
const Term *apply_binary(Encoder *encoder, IrOperator op, const IrType *type, const Term *a, const Term *b);
const Term *apply_unary(Encoder *encoder, const IrNode *node, const Term *operand);
bool is_shown(Encoder *encoder, const Term *not_negative);

// memory.c
Object *object_of_variable(Encoder *encoder, const IrNode *node);
Object *object_of_function(Encoder *encoder, IrFunction *function);
Object *local_object(Encoder *encoder, const IrVariable *variable, const IrNode *declaration);
Object *object_at(const Term *address); // NULL unless it is sure.
const Term *object_load(Encoder *encoder, const IrNode *node, const Term *address, const IrType *type);
void object_store(Encoder *encoder, const IrNode *node, const Term *address, const IrType *type,
                  const Term *value);
void object_copy(Encoder *encoder, const IrNode *node, const Term *to, const Term *from, const IrType *type);
void object_zero(Encoder *encoder, const IrNode *node, const Term *address, const IrType *type);
// An access whose values aren't followed.
void object_touch(Encoder *encoder, const IrNode *node, const Term *address, int64_t bytes, AccessKind kind);

// contents.c
const Term *content_of(Encoder *encoder, const IrNode *node, Object *object, const Term *offset,
                       const IrType *type);

// control.c
void encode_block(Encoder *encoder, const IrNode *node);
const Term *encode_if(Encoder *encoder, const IrNode *node);
void encode_switch(Encoder *encoder, const IrNode *node);
void encode_jump(Encoder *encoder, const IrNode *node);
const Term *inline_call(Encoder *encoder, const IrNode *call, IrFunction *function,
                        const Term *const *arguments, uint32_t count);
// Whether a thread may jump out of the tree and go on elsewhere.
bool may_jump_out(const Encoder *encoder, const IrNode *node);

// loops.c
void encode_loop(Encoder *encoder, const IrNode *node);

// threads.c
void meet_at(Encoder *encoder, const IrNode *node, Scope scope);
const Term *group_call(Encoder *encoder, const IrNode *node, const Term *const *operands);
const Term *phase_of(const Encoder *encoder, const State *state, Scope scope);
void note_meeting(Encoder *encoder, const IrNode *node, Scope scope);
const Term *builtin_value(const Encoder *encoder, int64_t number);

// intrinsics.c
const Term *encode_on_device(Encoder *encoder, const IrNode *node, const Term *const *operands);

// runtime.c
const Term *encode_on_host(Encoder *encoder, const IrNode *node, const Term *const *operands);
void encode_launch(Encoder *encoder, const IrNode *node, const Term *const *operands);
