// Values for the data that a kernel loads. In a run that has them, a buffer's elements are numbers, so guards
// on them are known and indices that repeat do meet. Each value carries its buffer's bit among its sizes.
#pragma once

#include "analyzer/device/execute/events.h"

// The buffers' bits count down from below GUESSED_SIZE, and the run-time sizes' count up.
enum { MAX_SAMPLES = 12, FIRST_SAMPLE_BIT = 31 - MAX_SAMPLES, MAX_SAMPLE_TESTS = 32 };
static const uint32_t SAMPLE_BITS = ((1U << MAX_SAMPLES) - 1) << FIRST_SAMPLE_BIT;

typedef struct {
    DataFill fill;
    bool is_from_outside; // Of the program, so that any values are fair.
    // The rest is of the latest run.
    uint32_t picked_by; // The bits of the buffers that lead to its elements.
    uint32_t read_at;
    int64_t elements[MAX_BLOCK_THREADS]; // That each lane read last.
} SampleBuffer;

// One comparison of a buffer's elements with something else, over all the lanes that made it.
typedef struct {
    const IrNode *node;
    SampleBuffer *sample;
    double least, most;    // By how much the elements exceed the other operand,
    double other;          // whose first value this is.
    bool is_left;          // The elements are the left operand.
    int64_t outcomes[2];   // How often it was false and true.
    uint32_t first_met_at; // As the time of an access.
} SampleTest;

typedef struct {
    SampleBuffer at[MAX_SAMPLES];
    uint32_t count;
    OpenUpdate update; // That the data is made for.

    // What the latest run showed.
    SampleTest tests[MAX_SAMPLE_TESTS];
    uint32_t test_count;
    bool is_ranked;                  // The updated element was compared with what a thread has to offer.
    uint32_t reached_at;             // When the update was first made; 0 for never.
    uint32_t index_bits, guard_bits; // The buffers that its address and its guards depend on.
    uint32_t atomic_bits;            // Those that an atomic's address does,
    uint32_t atomic_guard_bits;      // and such an atomic's guards.
} Samples;

void samples_begin_run(Samples *samples);

// Of the buffers that `bits` names, the one that was read last; NULL for none.
SampleBuffer *samples_latest(Samples *samples, uint32_t bits);

// The bit of the buffer that is updated; 0 until it has been read.
uint32_t samples_updated_bit(const Samples *samples);

// Gives `value` the buffer's bit and, if the word still holds what it did at the start, its number.
void samples_read(Samples *samples, const AccessEvent *access, uint32_t lane, bool is_as_at_start,
                  Scalar *value);

void samples_note_access(Samples *samples, const AccessEvent *access);
void samples_note_comparison(Samples *samples, const Machine *machine, const IrNode *node, const Value *left,
                             const Value *right, uint32_t time);
