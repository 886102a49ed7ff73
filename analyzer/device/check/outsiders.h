// Hand-overs whose other party is not in the launch: another kernel, another GPU or the host. Only this half
// of the protocol can be checked.
#pragma once

#include "analyzer/device/check/order.h"

typedef struct {
    Touch touch;
    const Area *area;
    Scalar address;
} SeenAccess;

// An access, and the signal or the wait, as an index into the log, that fails to cover it.
typedef struct {
    SeenAccess data, flag;
    guint sync;
} Lapse;

typedef struct {
    SeenAccess written;   // The running block's latest write to global memory,
    SeenAccess host_data; // and to the host's.
    Lapse signal;         // Its latest store to a flag.
    Lapse wait;           // Its latest wait, while no barrier has followed.
    Lapse unshared, unfenced, unflushed;
} Outsiders;

// Call it after order_note, with the same event.
void outsiders_note(Outsiders *outsiders, const Syncs *syncs, const Event *event);
void outsiders_finish(const Outsiders *outsiders, const Syncs *syncs, Candidates *candidates);
