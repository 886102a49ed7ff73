#include "analyzer/device/trials/distances.h"

#include <string.h>

static bool have_same_sizes(const Setup *a, const Setup *b) {
    bool are_same = a->setting_count == b->setting_count;
    for (uint32_t i = 0; are_same && i < a->setting_count; i++)
        are_same =
            a->settings[i].symbol == b->settings[i].symbol && a->settings[i].value == b->settings[i].value;
    return are_same;
}

static Sample take_sample(const Execution *execution, int64_t distance) {
    Sample sample = {.distance = distance};
    for (int axis = 0; axis < 3; axis++)
        sample.block[axis] = execution->trial.block_index[execution->block_number][axis].number;
    execution_nest(execution, sample.nest);
    return sample;
}

static void add_sample(Distance *known, const Sample *sample) {
    if (memcmp(sample->block, known->first.block, sizeof sample->block) != 0) {
        if (!known->has_other_block ||
            memcmp(sample->block, known->other_block.block, sizeof sample->block) != 0)
            known->other_block = *sample;
        known->has_other_block = true;
        return;
    }
    int differing = 0;
    size_t level = 0;
    for (size_t i = 0; i < MAX_NESTED_LOOPS; i++) {
        if (sample->nest[i].loop != known->first.nest[i].loop) return;
        if (sample->nest[i].round == known->first.nest[i].round) continue;
        differing++;
        level = i;
    }
    if (differing == 1 && !known->next_round[level].nest[level].loop) known->next_round[level] = *sample;
}

static void on_comparison(void *state, const Event *event) {
    const Gauge *gauge = state;
    const Scalar *left = event->comparison.left;
    const Scalar *right = event->comparison.right;
    if (left->certainty == UNKNOWN || right->certainty == UNKNOWN) return;
    const int64_t distance = (int64_t)((uint64_t)left->number - (uint64_t)right->number);
    if (!fingerprint_is_constant((uint64_t)distance)) return;
    Distance *known = g_hash_table_lookup(gauge->series->distances, event->node);
    if (!known) {
        known = g_new(Distance, 1);
        *known = (Distance){.node = event->node,
                            .setup = *gauge->setup,
                            .left = *left,
                            .right = *right,
                            .is_uniform = event->comparison.is_uniform,
                            .first = take_sample(gauge->execution, distance)};
        g_hash_table_insert(gauge->series->distances, (void *)event->node, known);
    } else if (distance != known->first.distance && have_same_sizes(&known->setup, gauge->setup)) {
        const Sample sample = take_sample(gauge->execution, distance);
        add_sample(known, &sample);
    }
    known->marks |= left->marks | right->marks;
}

static void on_skip(void *state, const Event *event) {
    GHashTable *skips = ((const Gauge *)state)->series->skips;
    Skip *known = g_hash_table_lookup(skips, event->node);
    if (!known) g_hash_table_insert(skips, (void *)event->node, known = g_memdup2(event->skip, sizeof(Skip)));
    known->first = MIN(known->first, event->skip->first);
    known->last = MAX(known->last, event->skip->last);
}

void gauge_listen(Gauge *gauge, Execution *execution) {
    gauge->execution = execution;
    if (gauge->setup->is_open) return;
    execution_listen(execution, EVENT_COMPARISON, on_comparison, gauge);
    execution_listen(execution, EVENT_SKIP, on_skip, gauge);
}
