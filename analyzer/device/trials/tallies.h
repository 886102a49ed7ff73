// Counts the threads of one block that make each global access whose address follows the block's index.
#pragma once

#include "analyzer/device/trials/probe.h"

// One place in the code, the first time that it runs.
typedef struct {
    void *key;
    AccessKind kind;
    Buffer buffer;
    int64_t lanes, addresses;
    GArray *accesses; // Of Access, one for each lane.
} Tally;

typedef struct {
    LaunchFact *fact;
    GPtrArray *all;          // Of Tally, for the places at which the threads use different addresses.
    LaneSet lanes;           // That make any such access, or are alone in making one.
    GHashTable *reached;     // The key of every place, with its Tally if it has one.
    GHashTable *comparisons; // For each that orders the items along the axis, how far apart its sides were.
    bool was_halved;         // The run was ended by an access that half of the threads made.
} Tallies;

typedef enum {
    TALLY_WHOLE,
    TALLY_UNTIL_HALVED, // Stops at an access that half of the threads make.
    TALLY_NEXT_ROW,     // Of the block that is one further along the grid's other axis.
} TallyRun;

// Runs the block that is last along `axis`. NULL if it could not be run to its end.
Tallies *tally_last_block(const Probe *probe, LaunchFact *fact, int axis, TallyRun run);
void tallies_free(Tallies *tallies);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tallies, tallies_free)

// For the same place in another run.
const Tally *tallies_find(const Tallies *tallies, const Tally *tally);

// Whether the run got to that place too, or spread its threads over the same buffer.
bool tallies_reach(const Tallies *tallies, const Tally *tally);

// Whether no comparison of the threads' index tells the two runs apart.
bool tallies_compare_alike(const Tallies *a, const Tallies *b);
