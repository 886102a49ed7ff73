// A generated CUDA program, and how to judge it. One source holds both variants: `kFixed` is false in the
// flagged one and true in the control. A run ends in symptom(...), clean(...) or a failed SETUP(...).
#pragma once

#include "driver/confirm/witness.h"
#include "rules/finding.h"

#define CONTROL_FLAG "-DCUDALINT_CONTROL"

typedef enum { SUBJECT_PATTERN, SUBJECT_KERNEL } Subject;

typedef enum { SANITIZER_NONE, SANITIZER_MEMCHECK, SANITIZER_RACECHECK, SANITIZER_SYNCCHECK } Sanitizer;

typedef struct {
    const Finding *finding;
    Subject subject;
    const char *symptom; // What the flagged variant is predicted to show.
    const char *control; // How the control differs.

    const char *code;     // The body. `${name}` stands for the text given to program_slot.
    GString *definitions; // The witness's values, ahead of the body.
    GString *epilogue;    // For a harness: the user's file and `main`.
    GHashTable *slots;
    GPtrArray *flags; // For nvcc.
    bool needs_cxx20;

    char *rejected_name; // If set, the symptom is nvcc's error about this name, and nothing is run.
    Sanitizer sanitizer; // For a symptom that a plain run may not show.
    bool check_is_exact; // Of a harness: its check sees the fault whenever it happens.
    bool is_cut_down;    // Of a harness: it runs part of a launch that is too large.
} Program;

Program *program_new(const Finding *finding, Subject subject);
void program_free(Program *program);

void program_define(Program *program, const char *format, ...) G_GNUC_PRINTF(2, 3);
void program_number(Program *program, const char *name, int64_t value);
void program_flag(Program *program, const char *name, bool value);
void program_dim3(Program *program, const char *name, Dim3 value);
void program_slot(Program *program, const char *name, const char *text);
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
