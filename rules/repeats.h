// Findings that lie at one place.
#pragma once

#include "rules/finding.h"

// The launch under which a kernel goes wrong, or NULL.
const RelatedPlace *finding_launch(const Finding *finding);

// Takes the findings out of `findings`, which is in the order of the rules, and returns those that no other
// hides. A finding stays once for each launch that gives it: the driver shows one, but a baseline needs all.
GPtrArray *findings_without_repeats(const GPtrArray *findings);
