// Which bytes of a new buffer hold a value, and what becomes of those that don't. outputs.c passes the events
// on.
#pragma once

#include "analyzer/host/path.h"

#include "analyzer/device/trials/spreads.h"
#include "analyzer/eval/inputs.h"

// Bytes that hold no value, or one that was made from such.
typedef struct {
    UnwrittenRead fact;
    Inputs inputs; // The sizes under which they are these.
    const Region *region;
    Extent bytes;
    uint64_t since;   // The host's own variables are written with no word to the path.
    bool is_meant;    // The origin can't be padding: nothing was written, or a copy is short by a known slip.
    bool is_computed; // A kernel has made something of it.
    bool is_stale;    // They hold what the host had there, which only its own read is surprised by.
    uint64_t read_at;
} Trace;

// stretches.c
GHashTable *stretches_new(void);
bool stretches_are_known(const Path *path, const Region *buffer);
void stretches_add(Path *path, Actor actor, const Rectangle *to);
void stretches_forget(Path *path, const Region *buffer);
// Under the values now tried. False if the buffer has none, or it would be unfair to say so.
bool stretches_find_gap(Path *path, const Region *buffer, Trace *trace);
// Whether a copy to the host leaves the rest of its target with no value, or with a stale one by a slip.
bool copy_leaves_gap(Path *path, Actor actor, const Rectangle *from, const Rectangle *to, Trace *trace);

struct Traces {
    GHashTable *stretches; // By region; see stretches.c.
    guint lost_regions;    // Anything may have written to those whose id is lower,
    guint lost_managed;    // and the host to such managed ones.
    GArray *all;           // Of Trace.
};

// traces.c
void traces_write(Path *path, Scalar address);
void traces_copy(Path *path, Actor actor, const Rectangle *from, const Rectangle *to);
void traces_fill(Path *path, Actor actor, const Rectangle *to);
void traces_read(Path *path, const IrNode *node, Scalar address, Scalar bytes);
// Gives the traces that the launch leaves, to be handed to traces_keep once its writes have been noted.
GArray *traces_launch(Path *path, const Launch *launch, const Effects *effects);
// The same for bytes that a library is sure to read. May give NULL.
GArray *traces_routine(Path *path, Actor actor, Scalar start, Scalar bytes, bool updates);
void traces_keep(Path *path, GArray *left);
void traces_skip_rounds(Path *path, const Skip *skip);
void traces_finish(Path *path, Scalar result);
