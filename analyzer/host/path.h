// The state of one path through the host code. Only analyzer/host/ includes this.
#pragma once

#include "analyzer/cuda/properties.h"
#include "analyzer/device/device.h"
#include "analyzer/host/facts.h"

enum { MAX_STREAMS = 48 };

// For each stream, how many of its operations are known to have finished.
typedef struct {
    uint32_t done[MAX_STREAMS];
} Clock;

typedef struct Graph Graph;
typedef struct GraphNode GraphNode;
typedef struct Graphs Graphs;
typedef struct Traces Traces;
typedef struct Closure Closure;
typedef struct Devices Devices;
typedef struct Tensor Tensor;
typedef struct Torch Torch;

typedef struct {
    uint32_t index;
    StreamKind kind;
    Scalar device;
    Clock clock;
    bool is_default;
    uint32_t thread; // Of the host, whose per-thread stream it is.
    bool is_branch;  // No stream of the program's, but one that runs a part of a graph.
    Graph *capture;  // That its work goes into,
    GraphNode *tail; // after this node, if any.
} Stream;

// An operation on the GPU, and the bytes that it touches.
typedef struct {
    BufferUse use;
    const Stream *stream;
    uint32_t time;
    Span span;
} Pending;

// Of host memory.
typedef struct {
    Place begun, ended;
    uint64_t start; // The fingerprint of its offset.
    bool is_in_pieces;
} Registration;

// What the host keeps of a region.
typedef struct Usage {
    GArray *pending;
    Clock *forgotten; // The operations that there was no room for among those.
    Stream *stream;   // For a stream, or for a block of the device heap, where it was allocated.
    uint32_t time;    // When, on that stream.
    Actor producer;
    Graph *graph;    // For its handle; or the capture in which an event was recorded, or a block allocated.
    GraphNode *node; // For its handle; or the one after which an event was captured.
    Closure *closure;
    Registration registration;
    Tensor *tensor; // For its handle and its elements.
    Tensor *listed; // For the list of its sizes or its strides.
    bool lists_strides;
    bool is_given_tensor; // A handle from the entry's caller.
    bool is_thread, is_map;
    bool is_command_line; // `argv`, or text from it.
    Clock *event;         // When an event was last recorded, or what a thread had waited for when it ended.
    uint64_t
        built_at; // For an object that its constructor set up, which other methods may since have changed.
    const void *holder;       // The field or global that an unknown pointer was read from.
    Scalar device;            // That owns it, if it `has_device`.
    SourceRange undefined_at; // For a handle that was read where none was ever stored.
    bool has_device;
    bool is_recorded, is_untimed; // An event.
    bool is_full;                 // A vector's elements, with no room for more.
    bool in_device_variable;
    bool is_stream_ordered;
    bool has_ended;      // A local vector's elements, which no other code had got hold of by then.
    bool is_pieced;      // Some copy has gone to the middle of it.
    bool is_filled;      // The GPU has written to it.
    bool may_be_written; // By anything, since it was allocated.
} Usage;

// A field or a global that holds a pointer, and what functions that run apart from each other do with it.
typedef struct {
    GArray *allocations; // Of Buffer.
    GArray *releases;    // Of BufferUse.
    bool holds_others;   // Pointers of unknown origin too.
} PointerHolder;

typedef struct Explorer Explorer;

// What lasts from path to path.
typedef struct {
    Facts *facts;
    AnalysisOptions options;
    Device *device;
    Explorer *explorer;
    Reach *reach;
    int64_t entry_started_at; // The file's steps when the entry that is being followed began.
    GHashTable *recorded;     // Hashes of the facts so far.
    GHashTable *holders;      // Of PointerHolder.
    GHashTable *reaches_cuda; // By function or node.
    GHashTable *deeds;        // The same; see deeds.c.
    GHashTable *opted_in;     // The pattern, and the full name, of each kernel that some path opts in for.
    GHashTable *overflowing;  // Those whose offsets have been found to overflow for large sizes.
    GHashTable *counts;       // By field; see counts.c.
    GHashTable *exported;     // The functions that Python can call.
    bool is_outer_entry;      // No caller of the entry that is being followed is in sight.
    bool has_spent_budget;    // So that code which no path reached may yet be live.
    bool trusts_holders, registers_memory;
    bool wanted_holder; // An entry read a pointer whose holder may know more.
} Analysis;

typedef struct {
    Analysis *analysis;
    Machine *machine;
    Memory *memory;
    Symbols *symbols;
    GHashTable *decisions;
    GHashTable *answers; // Of functions out of sight, by what they were asked.
    GHashTable *opt_ins; // The kernels that have opted in on some device; NULL for one that is unknown.
    GPtrArray *usages;
    GPtrArray *unchecked;          // Of LaunchFact.
    GPtrArray *released;           // Regions from out of sight, which code out of sight may allocate again.
    Graphs *graphs;                // See graphs.h.
    Traces *traces;                // See traces.h.
    GHashTable *strides;           // See strides.c.
    GArray *kept_counts;           // See counts.c.
    GArray *outputs;               // That a launch has left a hole in; see outputs.c.
    uint32_t thread, thread_count; // Of the host; the first is 0.
    Torch *torch;                  // NULL until the path meets PyTorch; see tensors.h.
    bool is_main, is_exported, is_entered_from_outside;
    bool starts_in_lambda; // Whose captures have passed the checks of the function around it.
    bool asked_about_pageable_access;
    bool ran_unseen_code;   // The user's own, in another file,
    bool ran_unparsed_code; // or in this one.

    Stream streams[MAX_STREAMS];
    uint32_t stream_count;
    Clock clock;               // The host's.
    Clock sure_clock;          // The same, without the waits that code out of sight is only taken to make,
    const IrNode *unseen_wait; // of which this is the latest.
    uint64_t waited_at;
    Scalar device;                         // The last that was chosen in sight.
    Devices *devices;                      // See devices.h.
    Scalar properties[VARYING_PROPERTIES]; // Of the GPU; with no term until one is asked for.
    bool has_events;                       // Some stream has waited for an event.
    bool lost_event;                       // An event that may be any other was recorded.
} Path;

// path.c
Usage *path_usage(Path *path, Region *region);
bool path_is_news(Path *path, uint64_t hash, Place place); // True only the first time.
Scalar path_invent(Path *path, const IrNode *origin, const char *name, const IrType *type, unsigned marks);
Actor path_actor(const Path *path, ActorKind kind, const IrNode *node);

// world.c
Path *path_new(Analysis *analysis, bool is_main);
void path_free(Path *path);
static inline const Budgets *analysis_budgets(const Analysis *analysis) {
    return &analysis->facts->kernels.budgets;
}
static inline int64_t entry_steps(const Analysis *analysis) {
    return analysis->facts->steps - analysis->entry_started_at;
}
static inline Ledger *path_ledger(const Path *path) {
    return path->analysis->facts->kernels.ledger;
}
static inline Region *path_region(const Path *path, Scalar pointer) {
    return memory_region(path->memory, pointer.region);
}
static inline HostView path_view(const Path *path) {
    return (HostView){path->memory, path->symbols, path->decisions};
}
static inline Scalar path_binary(Path *path, IrOperator op, Scalar left, Scalar right) {
    return machine_binary(path->machine, op, &IR_LONG, value_uniform(left), value_uniform(right)).one;
}

static inline Scalar path_null_test(Path *path, Scalar pointer) {
    return path_binary(path, OP_EQUAL, pointer, scalar_exact(0));
}

// properties.c
bool property_is_loaded(Path *path, const IrNode *load, Scalar *value); // `load` may be NULL.
void property_answer(Path *path, const IrNode *call, const Value *operands);

// explorer.c
Explorer *explorer_new(void);
void explorer_free(Explorer *explorer);
void explorer_begin(Explorer *explorer, bool is_new_entry);
bool explorer_next(Explorer *explorer,
                   const Path *ended); // False when the entry has no more paths to follow.
bool explorer_decide(Machine *machine, Scalar condition, const Question *question);
bool function_reaches_cuda(Analysis *analysis, IrFunction *function);
bool node_reaches_cuda(Analysis *analysis, const IrNode *node);

// uses.c
BufferUse path_describe_use(Path *path, Actor actor, Scalar address, Scalar bytes, bool writes);
void path_record_use(Path *path, const BufferUse *use);
void path_host_access(Path *path, Actor actor, Scalar address, Scalar bytes, const IrType *type, bool writes);
void path_use_handle(Path *path, Actor actor, Scalar handle);
void path_escape(Path *path, const IrNode *argument, Scalar pointer, bool is_lent);
const IrType *pointee_of(const IrNode *argument);
void note_opt_in(const Analysis *analysis, const IrFunction *kernel); // NULL for one that is unknown.

// stream_handles.c
bool may_share_device(Scalar a, Scalar b);
bool streams_are_ordered(const Stream *a, const Stream *b);
Stream *path_stream(Path *path, Scalar handle);
Stream *path_new_stream(Path *path, StreamKind kind);

// pending.c
void check_pending(Path *path, const Clock *clock, const BufferUse *use, Span span);

// streams.c
uint32_t stream_enqueue(Path *path, Stream *stream);
void stream_touch(Path *path, Stream *stream, const BufferUse *use, Span span);
void clock_join(Clock *clock, const Clock *other);
void path_wait_for(Path *path, const Clock *clock);
void path_wait_for_device(Path *path);
void path_wait_for_all(Path *path);
void path_assume_wait(Path *path, const IrNode *call);
void path_stream_call(Path *path, const IrNode *node, const Value *operands);

// allocations.c
Scalar path_allocate(Path *path, const IrNode *node, MemorySpace space, Scalar bytes, Provenance provenance);
Scalar path_allocation_call(Path *path, const IrNode *node, const Value *operands);
void path_release(Path *path, const IrNode *node, const IrNode *argument, Scalar pointer,
                  AllocatorFamily family);
void path_order_lifetime(Path *path, const IrNode *node, ActorKind kind, Scalar pointer, Scalar handle);
void path_revive_released(Path *path);
void path_find_leaks(Path *path, Scalar result);
Scalar path_pitch_for(Path *path, Scalar row_bytes);

// holders.c
GHashTable *holders_new(void);
void holder_note_store(Path *path, const IrNode *address, Scalar at, Scalar pointer);
void holder_note_release(Path *path, const IrNode *argument, const Region *region, const BufferUse *use);
void holder_apply(Path *path, const IrNode *address, Region *region);
void holders_compare(Analysis *analysis);

// transfers.c
void path_copy(Path *path, const IrNode *node, const Value *operands);
void path_fill(Path *path, const IrNode *node, const Value *operands);
Scalar path_symbol(Path *path, const IrNode *node, Scalar operand);

// registrations.c
void path_register(Path *path, const IrNode *node, const Value *operands);

// refusals.c
void path_refuse(Path *path, const Refusal *refusal); // Unless the code expects that error.
// Refuses, and gives false, if `given` is less than `least`. `is_other_size` says that `given` is one of the
// call's own sizes, and so is meant to vary by itself.
bool path_require_at_least(Path *path, Refusal refusal, Scalar given, Scalar least, bool is_other_size);

// launches.c
void path_launch(Path *path, const IrNode *node, const Value *operands);

// outputs.c
// One side of a copy. A plain copy has one row, whose pitch is its length.
typedef struct {
    Scalar start, pitch, row_bytes, rows;
} Rectangle;
GArray *outputs_new(void);
void output_launch(Path *path, const Launch *launch, const Effects *effects);
void output_copy(Path *path, Actor actor, const Rectangle *from, const Rectangle *to);
void output_fill(Path *path, Actor actor, const Rectangle *to);
void output_write(Path *path, Scalar address); // Anything in its buffer may be written.
void output_read(Path *path, const IrNode *node, Scalar address, Scalar bytes); // By the host.
void output_skip_rounds(Path *path, const Skip *skip);
void outputs_finish(Path *path, Scalar result);

// traces.c
Traces *traces_new(void);
void traces_free(Traces *traces);
void traces_lose_track(Path *path); // Any buffer so far may have been written.
void traces_note_unknown(Path *path, const IrNode *load, const Region *variable); // No value is known there.

// overflows.c
bool is_sized_at_run_time(const Region *region); // And allocated in sight, by the runtime.
bool is_sized_in_64_bits(const Path *path, const Region *buffer);
// Looks for sizes at which a count of the buffer's elements overflows. NULL if there are none.
Hazard *overflow_in_buffer(Path *path, const Product *product, const Region *buffer, int64_t element_bytes);
void overflow_record(const Path *path, Hazard *hazard, const IrNode *use); // `hazard` may be NULL.
void overflow_check_offset(Path *path, const IrNode *use, Scalar base, Scalar count, int64_t element_bytes);
void overflow_check_allocation(Path *path, const IrNode *use, Scalar bytes);

// strides.c
GHashTable *strides_new(void);
void strides_check_launch(Path *path, const Launch *launch, const Effects *effects);

// counts.c
GArray *kept_counts_new(void);
void count_note_store(Path *path, const IrNode *store, Scalar value);
void count_note_allocation(Path *path, const Region *buffer);
void count_note_transfer(Path *path, const IrNode *call, Scalar bytes);

// parsed_options.c
bool variable_is_option(const Machine *machine, const Region *region);

// graph_calls.c
bool path_graph_call(Path *path, const IrNode *node, const Value *operands, Scalar *result);

// graphs.c, graph_launches.c, captures.c
Graphs *graphs_new(void);
void graphs_free(Graphs *graphs);
void graphs_skip_rounds(Path *path, const Skip *skip);
// Around everything that the evaluator leaves to the host.
void capture_enter_call(Path *path, const IrNode *node, const Value *operands);
void capture_leave_call(Path *path);
void path_finish_graphs(Path *path);

// closures.c
void closure_free(Closure *closure);
Scalar path_bind(Path *path, const IrNode *node, const Value *operands);
bool path_invoke(Path *path, const IrNode *node, const Value *operands, Scalar *result);
IrFunction *closure_function(const Path *path, Scalar closure);                    // NULL if it is unknown.
bool closure_call(Path *path, const IrNode *node, Scalar closure, Scalar *result); // With no more arguments.

// threads.c
bool path_start_thread(Path *path, const IrNode *node, const Value *operands);
bool path_join_thread(Path *path, const IrNode *node, const Value *operands, Scalar *result);

// tables.c
Scalar pick_entry(Machine *machine, const Region *table, Scalar address);
bool path_map_call(Path *path, const IrNode *node, const Value *operands, Scalar *result);

// command_line.c
bool function_parses_number(const IrFunction *function);
void command_line_mark(Path *path, Scalar pointer);
void command_line_follow_load(Path *path, const Region *from, Scalar loaded);
// Before and after a call that is not followed.
void command_line_enter_call(Path *path, const IrNode *call, const Value *operands);
void command_line_leave_call(Path *path, const IrNode *call, const Value *operands, Scalar result);

// containers.c
bool path_container_call(Path *path, const IrNode *node, const Value *operands, Scalar *result);

// inputs.c
void path_follow_input(Path *path, const IrNode *call, const Value *operands);

// ranges.c
Scalar path_string_length(Path *path, Scalar string);
void path_range_call(Path *path, const IrNode *node, const Value *operands);
void path_algorithm_call(Path *path, const IrNode *node, const Value *operands);
void path_print_call(Path *path, const IrNode *node, const Value *operands);

// runtime_state.c
void path_change_state(Path *path, const IrNode *node, const Value *operands);

// tensors.c, tensor_calls.c, tensor_launches.c, exports.c
void torch_free(Torch *torch);
void tensor_note_invented(Path *path, const IrType *type, Scalar handle, const Region *holder);
Scalar tensor_elements_of(const Path *path, Scalar value); // The value itself, unless it is a tensor.
bool path_tensor_call(Path *path, const IrNode *node, const Value *operands, Scalar *result);
void tensors_begin_launch(Path *path, const Launch *launch);
void tensors_end_launch(Path *path, const Launch *launch, const Effects *effects, const Stream *stream,
                        Actor actor);
void tensors_note_transfer(Path *path, const Stream *stream, const BufferUse *use);
void tensors_note_wait(Path *path);
void tensors_note_device(Path *path);
void tensors_finish(Path *path);
GHashTable *find_exports(IrProgram *program);
bool tensor_may_be_large(const Path *path, const Region *elements);

// answers.c
Scalar path_answer(Path *path, const IrNode *node, const Value *operands);

// library.c
Value path_perform(Machine *machine, const IrNode *node, const Value *operands);

// gaps.c
void record_gaps(Analysis *analysis);

// survey.c
void survey_program(Facts *facts);

static inline Scalar operand_at(const IrNode *node, const Value *operands, uint8_t position,
                                int64_t otherwise) {
    return position && position <= node->count ? operands[position - 1].one : scalar_exact(otherwise);
}
