// Bounds on a kernel's integers that hold for every thread of one launch, whatever its names stand for.
#pragma once

#include "rules/support/launch_site.h"

enum { MOST_UPPER_BOUNDS = 4 };

// Each upper bound holds alone. Those that rest on fewer conditions come first.
typedef struct {
    Formula lower, uppers[MOST_UPPER_BOUNDS];
    unsigned upper_count;
} Bounds;

// What is known at one point of the kernel.
typedef struct {
    LaunchSite *site;
    GPtrArray *known;
} Knowledge;

// At the kernel's start.
Knowledge knowledge_new(LaunchSite *site);
Knowledge knowledge_copy(const Knowledge *knowledge);
void knowledge_clear(Knowledge *knowledge);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Knowledge, knowledge_clear)

// Each takes a step: past an assignment to a local, past whatever `tree` may assign, into the side of a
// condition, and to the start of any round of a loop.
void knowledge_assign(Knowledge *knowledge, const IrNode *assignment);
void knowledge_forget(Knowledge *knowledge, const IrNode *tree);
void knowledge_assume(Knowledge *knowledge, const IrNode *condition, bool truth);
void knowledge_enter_loop(Knowledge *knowledge, const IrNode *loop);

Bounds bounds_of(const Knowledge *knowledge, const IrNode *value);
Bounds bounds_exact(Formula formula);
Bounds bounds_sum(const Names *names, const Bounds *a, const Bounds *b);
