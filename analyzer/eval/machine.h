// The evaluator. It runs the IR for a set of lanes in step: one lane on the host, a block's threads on the
// device. What differs between the two is behind World.
#pragma once

#include "analyzer/coverage/reach.h"
#include "analyzer/eval/memory.h"
#include "analyzer/eval/symbols.h"

// How sure it is that the active lanes really get here.
typedef struct {
    uint32_t control_sizes;  // The tried sizes that any condition on the way depends on.
    uint32_t limiting_sizes; // Those that may be what keeps an index small: `threadIdx.x < n`, `k < n`.
    bool forked;             // Some lanes are on both sides of a condition that is unknown.
    bool guessed;            // A side was picked for all lanes, where the data or an unknown size decides.
    bool may_be_few;         // An unknown condition may let only a few lanes through.
    bool singles_out;        // That is a test of equality, on no data, which may let just one through.
    bool on_data;
    bool on_option;          // Some condition is settled, for the whole grid, by an argument that is unknown.
    const IrNode *parted_at; // The last branch that the lanes didn't all take alike.
    uint32_t parting_sizes;  // The tried sizes that its condition depends on.
    const IrNode *data_branch; // A branch that each lane takes by its own data.
    const IrNode *warp_branch; // The last such branch for which the data differs within a warp.
} Doubt;

typedef struct {
    const IrNode *test;   // The condition, or one operand of its `&&` or `||`.
    const IrNode *branch; // The statement that it steers.
    bool has_preference, preferred;
    bool insists;    // The other side isn't worth following.
    bool is_steered; // The preference leads to a line that is being looked for.
} Question;

typedef enum {
    SUSPECT_UNINITIALIZED,
    SUSPECT_ABSENT_LANE,
    SUSPECT_OVERFLOW,
    SUSPECT_NARROWED,
    SUSPECT_WIDENED
} SuspicionKind;

// Something that is wrong only if the value is used.
typedef struct {
    SuspicionKind kind;
    Place place;
    IrOperator op;
    const IrType *type;
    int64_t left, right;
    uint32_t sizes;             // The tried sizes in a value that was narrowed.
    const IrFunction *function; // That it arose in.
    const void *detail;         // The world's own.
    bool is_reported;
} Suspicion;

// Arithmetic on run-time sizes that fits for the values tried. On the host: a product or a shift in 32 bits,
// a narrowing to them, or a product that the writer made 64 bits wide. In a kernel: a 32-bit product whose
// `left` depends on blockIdx.
typedef struct {
    Place place;
    const IrFunction *function;
    Scalar left, right;
    uint32_t term;   // Of its result, on the host.
    bool is_widened; // It is stored in 64 bits, too late.
} Product;

// Rounds that were left out of a loop.
typedef struct {
    const IrNode *loop;
    uint64_t since;      // When the loop began.
    int64_t first, last; // Counting from 1.
    bool is_assumed;     // They may not exist at all.
} Skip;

// The host has one lane, keeps how each unknown follows from the run-time sizes, and follows the contents of
// all memory. The device has a block's lanes, and leaves memory that isn't theirs to the world.
typedef enum { ON_HOST, ON_DEVICE } Side;

typedef struct {
    Side side;
    // Picks a side for a condition that is unknown, but the same in every lane.
    bool (*decide)(Machine *machine, Scalar condition, const Question *question);
    // For memory that the machine doesn't own.
    Value (*load)(Machine *machine, const IrNode *node, Value address, const IrType *type);
    void (*store)(Machine *machine, const IrNode *node, Value address, const IrType *type, Value value);
    // A read or write of many bytes, whose values aren't followed.
    void (*touch)(Machine *machine, const IrNode *node, Value address, int64_t bytes, bool writes);
    // A value that nothing is known about, read by `node` from `region`, which may be NULL.
    Value (*invent)(Machine *machine, const IrNode *node, const IrType *type, const Region *region);
    Region *(*global)(Machine *machine, const IrVariable *variable);
    // A call that isn't entered, IR_BUILTIN, IR_LAUNCH, IR_NEW, IR_DELETE, IR_ASSEMBLY or IR_OPAQUE.
    Value (*perform)(Machine *machine, const IrNode *node, const Value *operands);
    void (*skip_rounds)(Machine *machine, const Skip *skip);
    void (*suspicion_used)(Machine *machine, const Suspicion *suspicion, const IrNode *use);

    // The rest may be NULL.
    // A lane's access outside memory that the machine owns.
    void (*overrun)(Machine *machine, const IrNode *node, const Value *address, uint32_t lane,
                    const IrType *type, bool writes);
    // May settle an address in such memory that depends on run-time sizes.
    Scalar (*pick)(Machine *machine, const Region *region, Scalar address);
    // A branch was left out on a guess, or because of a tried size.
    void (*skip_branch)(Machine *machine, const IrNode *side);
    // May change the side that a branch or a `case` leans to, should its condition be unknown.
    void (*steer)(Machine *machine, Question *question);
    // The next round after `round` that must not be skipped, or 0.
    int64_t (*wanted_round)(Machine *machine, const IrNode *loop, int64_t round);
    // Two numbers were compared.
    void (*compare)(Machine *machine, const IrNode *node, const Value *left, const Value *right);
    // An index that follows from run-time sizes is added to a pointer.
    void (*offset)(Machine *machine, const IrNode *node, Scalar base, Scalar index);
    // A value that follows from them is stored in a field.
    void (*keep)(Machine *machine, const IrNode *store, Scalar value);
} World;

// Lanes that may have jumped, though they went on too. Where the jump lands, what they changed since is
// unknown.
typedef struct {
    LaneSet lanes;
    guint since; // An index into the journal.
    bool is_open;
} MaybeJump;

typedef struct Enclosing {
    struct Enclosing *outer;
    const IrNode *node; // A loop or a switch.
    int64_t round;      // From 1; 0 for what doesn't repeat.
    bool wants_exit;
    LaneSet broken, continued;
    MaybeJump maybe_broken, maybe_continued;
} Enclosing;

typedef struct Frame {
    struct Frame *caller;
    const IrFunction *function;
    const IrNode *call;
    Region **slots;
    Region *result;
    Enclosing *enclosing;
    GPtrArray *cleanups; // Of IR_DECLARE.
    LaneSet returned, at_label;
    const char *label;
    MaybeJump maybe_returned;
} Frame;

// The last unknown comparison of a value with a constant, which World.decide may be asked about next.
typedef struct {
    uint64_t fingerprint, subject;
    IrOperator op;
    int64_t constant;
} Comparison;

struct Machine {
    const World *world;
    void *context;
    IrProgram *program;
    Memory *memory;
    Symbols *symbols; // The host's.
    Reach *reach;

    uint32_t width, count;
    LaneSet active;
    LaneSet exited; // By PTX `exit`, from any depth of calls. They never become active again.
    bool has_exits;
    uint16_t ids[MAX_BLOCK_THREADS]; // The active lanes, in order.
    Frame *frame;
    Doubt doubt;
    Comparison comparison;
    bool may_have_wrapped; // In some lane of the last operation that had lanes.

    int64_t steps, step_limit;
    int64_t round_allowance;   // Steps that the rest of a loop may take before it is skipped.
    int64_t guesses;           // Unknown conditions met.
    int64_t synchronisations;  // Counted by the world.
    uint64_t pipelined_at;     // When the world last saw a commit of copies, or a wait for some.
    uint32_t multiplied_sizes; // The tried sizes that blockIdx was multiplied by in 32 bits.
    ReachFlag ending;          // Why it stopped before the end, if it did.
    GArray *tallies;           // Of int64_t: counts that go on growing through skipped rounds.
    GArray *suspicions;        // Of Suspicion.
    GArray *products;          // Of Product.

    GPtrArray *scratch; // Lanes of temporaries, released after each statement.
    guint scratch_used;
    GArray *journal; // Old values of cells, kept while some fork is open.
    uint32_t open_forks;
    uint64_t forked_at, created_at;
    GHashTable *assigned; // The locals that each branch may assign.
    GHashTable *code;     // The region of each function and string.
};

// NOLINTBEGIN(bugprone-macro-parentheses): `lane` is the name that is declared.
#define FOR_EACH_LANE(machine, lane)                                                                         \
    for (uint32_t lane##_index = 0, lane = 0;                                                                \
         lane##_index < (machine)->count && ((lane = (machine)->ids[lane##_index]), true); lane##_index++)
// NOLINTEND(bugprone-macro-parentheses)

// machine.c
Machine *machine_new(const World *world, void *context, IrProgram *program, Memory *memory, Reach *reach,
                     uint32_t width);
void machine_free(Machine *machine);
void machine_activate(Machine *machine, const LaneSet *lanes);
void machine_stop(Machine *machine, ReachFlag ending);
void machine_exit(Machine *machine); // The active lanes.
Value machine_temporary(Machine *machine);
Value machine_keep(Machine *machine, Value value); // A copy that later stores can't change.
Value machine_opaque(Machine *machine);            // Unknown, and perhaps different in each lane.
Place machine_place(const Machine *machine, const IrNode *node);
int64_t machine_round(const Machine *machine); // Of the innermost loop, in any frame; 0 outside loops.
const Enclosing *machine_loop(const Machine *machine);
bool machine_is_uniform(const Machine *machine, const Value *value);
static inline bool machine_is_host(const Machine *machine) {
    return machine->world->side == ON_HOST;
}
static inline Scalar machine_first(const Machine *machine, Value value) {
    return *value_at(&value, machine->ids[0]);
}

// arithmetic.c
Value machine_binary(Machine *machine, IrOperator op, const IrType *type, Value left, Value right);
Value machine_unary(Machine *machine, IrOperator op, const IrType *from, const IrType *to, Value operand);
Value machine_offset(Machine *machine, Value address, int64_t bytes);

// suspicions.c
uint16_t machine_suspect(Machine *machine, Suspicion suspicion);
const Suspicion *machine_suspicion(const Machine *machine, uint16_t id); // NULL for 0.
void machine_suspect_wrapping(Machine *machine, const IrNode *node, IrOperator op, const IrType *type,
                              Value *result, const Value *left, const Value *right);
void machine_suspect_range(Machine *machine, const IrNode *node, Value *result, const Value *left,
                           const Value *right);
void machine_suspect_widening(Machine *machine, const IrNode *stored, Value *value);
// A stride is an index that a kernel multiplies blockIdx by.
typedef enum { USE_AS_RESULT, USE_AS_INDEX, USE_AS_STRIDE, USE_IN_GUARD } Use;
void machine_use(Machine *machine, const IrNode *node, Value value, Use use);

// products.c
void machine_note_product(Machine *machine, const IrNode *node, const Value *result, const Value *left,
                          const Value *right);
void machine_note_widening(const Machine *machine, const IrNode *stored, const Value *value);
Product *machine_product_of(const Machine *machine, uint32_t term); // NULL if it is none.

// access.c
Region *machine_local(Machine *machine, const IrVariable *variable);
Region *machine_own(Machine *machine, Scalar size);
bool machine_is_outside(const Machine *machine, const Scalar *address, const IrType *type);
Value machine_load(Machine *machine, const IrNode *node, Value address, const IrType *type);
void machine_store(Machine *machine, const IrNode *node, Value address, const IrType *type, Value value);
void machine_copy(Machine *machine, const IrNode *node, Value to, Value from, const IrType *type);
void machine_zero(Machine *machine, const IrNode *node, Value address, const IrType *type);
// These two go straight to the cells, with no checks.
Value machine_read(Machine *machine, const IrNode *node, Region *region, Scalar offset, const IrType *type);
void machine_write(Machine *machine, const IrNode *node, Region *region, Scalar offset, const IrType *type,
                   Value value);

// journal.c
guint journal_open(Machine *machine);
void journal_close(Machine *machine);
void journal_note(Machine *machine, const Region *region, const Cell *cell);
void journal_undo(Machine *machine, guint since, const LaneSet *lanes);
void journal_blend(Machine *machine, guint since, const LaneSet *lanes, unsigned marks);
void maybe_jump_note(Machine *machine, MaybeJump *jump, guint since, const LaneSet *lanes);
void maybe_jump_land(Machine *machine, MaybeJump *jump);
Scalar *cell_spread(const Machine *machine, Cell *cell);

// evaluate.c
Value evaluate(Machine *machine, const IrNode *node);
// The same for a statement or a side of a branch, of which it is noted that it ran.
Value evaluate_statement(Machine *machine, const IrNode *node);

// branches.c
typedef struct {
    LaneSet yes, no, forked; // A forked lane is on both sides.
    Value condition;
    uint32_t sizes;
    bool has_fork, forks_in_warp, is_doubtful;
    bool is_chosen; // The world picked the side.
} Split;

Value evaluate_test(Machine *machine, const IrNode *test, Question question);
Split split_lanes(Machine *machine, Value condition, const Question *question);
Value evaluate_if(Machine *machine, const IrNode *node, const Question *outer);
void evaluate_switch(Machine *machine, const IrNode *node);

// blur.c
void machine_blur_region(Machine *machine, Region *region, uint64_t since);

// loops.c
void evaluate_loop(Machine *machine, const IrNode *node);

// calls.c
Value machine_call(Machine *machine, const IrNode *call, IrFunction *function, const Value *arguments,
                   uint32_t count);
bool machine_can_enter(const Machine *machine, IrFunction *function); // Which may be NULL.
Value evaluate_call(Machine *machine, const IrNode *node, const Value *operands);

// blocks.c
void evaluate_block(Machine *machine, const IrNode *node);
void evaluate_jump(Machine *machine, const IrNode *node);
