// A generated CUDA program, and how to judge it. One source holds both variants: `kFixed` is false in the
// flagged one and true in the control. A run ends in symptom(...), clean(...) or a failed SETUP(...).
#pragma once

#include "driver/confirm/witness.h"
#include "driver/sources.h"
#include "rules/finding.h"

#define CONTROL_FLAG "-DCUDALINT_CONTROL"

typedef enum { SUBJECT_PATTERN, SUBJECT_KERNEL } Subject;

typedef enum { SANITIZER_NONE, SANITIZER_MEMCHECK, SANITIZER_RACECHECK, SANITIZER_SYNCCHECK } Sanitizer;

// One of the GPU's own counters. Given an argument, the program makes just the access that is to be counted.
typedef struct {
    const char *metric; // In Nsight Compute.
    const char *unit;
} Counter;

// How much of a large launch a harness must run.
typedef enum {
    EXTENT_ANY_PART, // The fault also happens in the first blocks, and in smaller buffers.
    EXTENT_WHOLE,
    EXTENT_HUGE, // The whole, and being large is what the fault is about.
} Extent;

// At one place they are made in this order.
typedef enum { EDIT_CLOSING, EDIT_FIX, EDIT_OPENING } EditRole;

typedef struct {
    SourceRange range;
    EditRole role;
    const char *text; // Interned.
} Edit;

// Of one of the user's files; see copies.h.
typedef struct {
    const char *identity;
    char *name, *text;
} Copy;

typedef struct {
    const Finding *finding;
    Subject subject;
    char *name;          // Of its files. Only letters, digits and hyphens.
    const char *symptom; // What the flagged variant is predicted to show.
    const char *control; // How the control differs.

    const char *code;     // The body. `${name}` stands for the text given to program_slot.
    GString *definitions; // The witness's values, ahead of the body.
    GHashTable *slots;
    GPtrArray *flags; // For nvcc.
    bool needs_cxx20;

    char *rejected_name;    // If set, the symptom is nvcc's error about this name, and nothing is run.
    Sanitizer sanitizer;    // For a symptom that a plain run may not show.
    const Counter *counter; // May be NULL.

    // The rest is for a harness.
    Sources *sources;
    bool has_verified_fix;
    const char *refusal; // Why the generator can't watch this kernel.
    Extent extent;
    GString *epilogue;  // The user's file and `main`.
    GString *checks;    // Directives that follow the user's file.
    GHashTable *tokens; // From a SourceText to its GArray of Token.
    GArray *edits;      // Of Edit.
    GPtrArray *copies;  // Of Copy *.
    bool control_is_fix;
    bool control_is_mended_text; // Then nothing else differs, and kFixed stays false.
    bool clean_is_open;          // A clean run may only have missed the fault.
    bool is_cut_down;            // It runs part of a launch that is too large.
} Program;

// `number` tells it from the programs of other findings, and `suffix` from this finding's others.
Program *program_new(const Finding *finding, Subject subject, unsigned number, const char *suffix);
void program_free(Program *program);

void program_define(Program *program, const char *format, ...) G_GNUC_PRINTF(2, 3);
void program_number(Program *program, const char *name, int64_t value);
void program_flag(Program *program, const char *name, bool value);
void program_dim3(Program *program, const char *name, Dim3 value);
void program_slot(Program *program, const char *name, const char *text);
void program_edit(Program *program, SourceRange range, EditRole role, const char *text);
void program_uses_child_launches(Program *program);

// Defines kSize, kOffset and kBytes.
void program_reach(Program *program, Reach reach);

// Defines kSize, kFirstOffset, kFirstBytes, kSecondOffset and kSecondBytes.
void program_ranges(Program *program, RangePair pair);

// Defines `Element` as `type` if that is a built-in scalar whose size divides `sizes`, the bitwise or of the
// byte counts to be measured in it, and else as a byte. The user's own types are not available.
void program_element(Program *program, const char *type, int64_t sizes);

// The whole source. The program ends itself after `seconds`.
char *program_source(const Program *program, unsigned seconds);

// The size of a built-in scalar type, or 0.
int64_t scalar_bytes(const char *type);

const char *sanitizer_name(Sanitizer sanitizer);
const char *subject_name(Subject subject);
