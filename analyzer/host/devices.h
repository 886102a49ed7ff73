// What a path knows of the GPUs and of the runtime's life. Only analyzer/host/ includes this.
#pragma once

#include "analyzer/host/path.h"

enum { MOST_DEVICES = 16 };

// A thread's current device. Two unknown ones with the same fingerprint are the same.
typedef struct {
    Scalar device;
    const IrNode *call;     // The cudaSetDevice; NULL for the device that a thread starts with.
    const IrNode *thread;   // What started the thread, unless it is the first.
    const IrNode *parallel; // The OpenMP region around `call`.
} Selection;

typedef enum {
    SETTING_OPT_IN,
    SETTING_HEAP_LIMIT,
    SETTING_HEAP_IN_USE,
    SETTING_PRINTF_IN_USE,
    SETTING_SYMBOL,
    SETTING_PEER, // The value is the device whose memory it may access.
    SETTING_POOL_ACCESS,
} SettingKind;

// What holds on one device.
typedef struct {
    SettingKind kind;
    const void *subject; // A kernel, a variable or NULL.
    Scalar device, value;
    Place place;
} Setting;

// What a call that is refused leaves for cudaGetLastError, or for its caller to act on.
typedef struct {
    BadHandle fact; // Has no place if there is none.
    bool is_noticed;
} LastError;

struct Devices {
    Selection selected;
    GArray *settings;      // Of Setting, the latest last.
    GArray *peer_answers;  // Of cudaDeviceCanAccessPeer; see devices.c.
    GArray *heaps;         // The fingerprint of each device on which a kernel has allocated.
    GArray *exit_handlers; // See shutdown.c.
    LastError last_error;
    Scalar count, thread_number; // Each has no term until it is asked for.
    const IrNode *count_call;    // Until the count has been decided.
    bool uses_others;            // Than device 0.
    bool is_worker_unknown;      // An OpenMP thread may be the first, or have chosen its device earlier.
    bool has_lost_rounds;        // They may have given any device the settings of another.
    bool may_have_peers, may_have_created;
    bool may_have_called_back;       // Code out of sight, which so reaches handles that it was not given.
    bool has_started, has_shut_down; // The runtime.
    bool is_exiting;
};

// What code may do, with all that it calls.
typedef enum {
    DEED_SELECTS = 1 << 0,
    DEED_ALLOWS_PEER = 1 << 1,
    DEED_CREATES = 1 << 2,
    DEED_STARTS_RUNTIME = 1 << 3,
    DEED_PRINTS = 1 << 4,
} Deed;

// deeds.c
bool is_built_before_main(const IrVariable *variable);
unsigned node_deeds(Analysis *analysis, const IrNode *node);
unsigned function_deeds(Analysis *analysis, IrFunction *function); // Which may be NULL.
bool status_is_dropped(const Path *path, const IrNode *call);      // Also by a cast to void.
bool call_starts_runtime(const IrNode *call);
bool call_may_select(const IrNode *call);                               // For one that is not followed.
const IrNode *parallel_region_at(const Path *path, const IrNode *node); // NULL outside OpenMP's.
// Of the globals' constructors, up to and with that of `last`, which may be NULL.
unsigned deeds_before_main(Path *path, const IrVariable *last);

// selections.c
bool symbol_is_picked_by_user(const Path *path, const Symbol *symbol);
Selection path_selection(Path *path, const IrNode *node);
bool devices_are_same(Path *path, Scalar a, Scalar b);
// Whether they differ on a machine, and for an input, that the program lets through; then gives their
// numbers.
bool devices_differ(Path *path, Scalar a, Scalar b, int numbers[2]);

// devices.c
Devices *devices_new(bool is_main);
void devices_free(Devices *devices);
bool devices_decide(Machine *machine, Scalar condition, const Question *question);
void devices_skip_rounds(Path *path, const Skip *skip);
void devices_note_unseen(Path *path, const IrNode *call);
Scalar path_device_call(Path *path, const IrNode *node, const Value *operands);

// device_settings.c
void setting_add(Path *path, Setting setting);
// The latest that may hold on `device`, or NULL.
const Setting *setting_on(Path *path, SettingKind kind, const void *subject, Scalar device);
void path_forbid_peer(Path *path, const IrNode *node, Scalar peer);
void path_set_limit(Path *path, const IrNode *node, const Value *operands);
Scalar path_heap_limit(Path *path, const IrNode *launch);
guint path_heap_index(Path *path, const IrNode *launch);
void settings_note_launch(Path *path, const Launch *launch, const Effects *effects);

// ownership.c
void ownership_note_allocation(Path *path, const IrNode *node, Region *region);
void ownership_check_call(Path *path, const IrNode *node, const Value *operands);
void ownership_note_call(Path *path, const IrNode *node, const Value *operands); // After it.
void ownership_check_kernel(Path *path, const BufferUse *use);

// handles.c
void handle_note_invented(Path *path, const IrType *type, Scalar handle, const Region *holder);
void handles_check_call(Path *path, const IrNode *node, const Value *operands);
void handles_note_call(Path *path, const IrNode *node, const Value *operands); // After it.
void handle_record(Path *path, const BadHandle *fact);
bool call_measures_time(const IrNode *call);

// shutdown.c
GArray *exit_handlers_new(void);
void path_construct_global(Path *path, const IrVariable *variable);
void path_at_exit(Path *path, const IrNode *node, Scalar handler);
void path_shut_down(Path *path);
// After the runtime has shut down: true, with the status, for a call that it refuses.
bool shutdown_refuses(Path *path, const IrNode *node, const Value *operands, Scalar *status);
