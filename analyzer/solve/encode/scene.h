// What the encoder is given and what it finds: a launch as terms, and all that one thread of it may do.
#pragma once

#include "analyzer/solve/terms/contract.h"

typedef struct Scene Scene;

typedef enum {
    OBJECT_LOCAL,    // Its integers and pointers are followed.
    OBJECT_ARGUMENT, // A struct passed by value, whose contents are open.
    OBJECT_SHARED,
    OBJECT_BUFFER, // Any memory that all threads can reach.
    OBJECT_HEAP,   // From `new` or `malloc` in device code; each thread has its own.
    OBJECT_HOST,
    OBJECT_CODE,
} ObjectKind;

struct Object {
    ObjectKind kind;
    uint32_t id;
    const char *name;
    const IrType *type;  // Of the variable, or of a buffer's elements; may be NULL.
    const Term *address; // A pointer into it is this plus the offset.
    const Term *bytes;   // NULL if unknown.
    const Scene *owner;  // Of local and shared memory; NULL for the host's.
    IrFunction *function;
    bool is_escaped; // A pointer to it was lost, so that anything may change it.
    bool is_dead, is_literal;
    bool is_given; // By a caller that is out of sight, and so assumed to overlap no other.
};

// A scalar in a local object.
typedef struct {
    Object *object;
    int64_t offset;
    const IrType *type;
    const Term *value;
} Slot;

struct Scene {
    IrFunction *kernel;
    const Term *grid[3], *block[3], *shared_bytes;
    const Term **arguments; // NULL for a real.
    Slot *slots;            // What its struct arguments hold.
    uint32_t slot_count;
    const Term *given;  // Holds whenever the launch is made.
    Contract *contract; // NULL if nothing may be assumed.
    int nesting;        // 0 for a launch by the host.
};

typedef enum { SCOPE_BLOCK, SCOPE_WARP, SCOPE_COUNT } Scope;

typedef struct {
    const IrNode *node;
    Object *object;
    const Term *offset;
    int64_t bytes;
    AccessKind kind;
    const Term *guard;               // Holds if the thread makes it.
    const Term *phases[SCOPE_COUNT]; // How many barriers of each scope the thread has passed.
} Touch;

// A place that all threads of the scope must get to together: a barrier, or the end of a round with one.
typedef struct {
    const IrNode *node;
    Scope scope;
    const Term *guard;
    const Term *control; // Fails for a thread that is elsewhere, and has not left the kernel.
} Meeting;

// Why something was not proved.
typedef struct {
    SourceRange range;
    const char *text; // NULL for no obstacle.
    bool is_budget;
} Obstacle;

typedef struct {
    const Term *thread_index[3], *block_index[3];
    GArray *touches;   // Of Touch.
    GArray *meetings;  // Of Meeting.
    GArray *arrivals;  // Of Meeting, for the statements that are sought.
    GHashTable *loops; // The loop that each variable for a round belongs to.
    GPtrArray *scenes; // The launches that it makes.
    Obstacle obstacle; // With one, the rest is incomplete.
} Trace;

// What lasts for as long as the terms do.
typedef struct {
    IrProgram *program;
    Terms *terms;
    int64_t work_limit;
    GHashTable *statics; // The Object of each global variable and function.
    GHashTable *entered; // The functions that were followed,
    GHashTable *loose;   // and those that code which was not followed may run.
    GHashTable *sought;  // Statements whose guards are wanted; may be NULL.
    uint32_t object_count;
} Stage;

Stage *stage_new(IrProgram *program, int64_t work_limit);
void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

Object *stage_object(Stage *stage, Object draft, bool may_be_null);
// A buffer whose size is a quantity of the contract.
Object *stage_given_buffer(Stage *stage, Contract *contract, const char *name, const IrType *element,
                           const Amount *seen_bytes);
Obstacle obstacle_at(Stage *stage, const IrNode *node, const char *format, ...) G_GNUC_PRINTF(3, 4);

typedef enum { DATA_ANY, DATA_CAPPED, DATA_INDICES } DataRange;

// What earlier encodings of a scene have shown, or have asked for.
typedef struct {
    GHashTable *changing; // The objects whose contents the launch may change.
    GHashTable *ranges;   // The DataRange that is assumed of each object's integers.
    GHashTable *contents; // The terms that stand for what objects hold.
    bool has_children;
} Lessons;

Lessons lessons_new(void);
void lessons_clear(Lessons *lessons);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lessons, lessons_clear)

Trace *encode_kernel(Stage *stage, const Scene *scene, Lessons *lessons);
Trace *encode_main(Stage *stage, IrFunction *main); // Of which only the scenes are of use.
// The linear index of a thread in its block, or of a block in its grid.
const Term *rank_within(Terms *terms, const Term *const index[3], const Term *const extents[3]);
void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)

static inline Wide type_low(const IrType *type) {
    return type->kind == TYPE_INTEGER && type->is_signed ? -((Wide)1 << (8 * type->size - 1)) : 0;
}
static inline Wide type_high(const IrType *type) {
    return type->kind == TYPE_BOOL ? 1 : type_low(type) + ((Wide)1 << 8 * type->size) - 1;
}
static inline bool type_is_whole(const IrType *type) {
    return (type->kind == TYPE_INTEGER || type->kind == TYPE_BOOL) && type->size >= 1 && type->size <= 8;
}
static inline bool type_is_followed(const IrType *type) {
    return type_is_whole(type) || type->kind == TYPE_POINTER;
}
