#include "analyzer/device/trials/series.h"

Series *series_new(const Bench *bench, const Scalar block[3]) {
    Series *series = g_new(Series, 1);
    *series = (Series){.bench = bench,
                       .block = {block[0], block[1], block[2]},
                       .block_sizes = block[0].sizes | block[1].sizes | block[2].sizes,
                       .reach = reach_new(),
                       .distances = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                       .skips = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                       .hazards = g_ptr_array_new(),
                       .ledger = ledger_new(bench->facts->ledger->asked)};
    reach_ask(series->reach, bench->profile->functions, series->ledger);
    return series;
}

void series_free(Series *series) {
    reach_free(series->reach);
    g_hash_table_unref(series->distances);
    g_hash_table_unref(series->skips);
    g_clear_pointer(&series->hazards, g_ptr_array_unref);
    effects_free(series->effects);
    ledger_free(series->ledger);
    g_free(series);
}

bool block_is_valid(const Scalar block[3]) {
    int64_t threads = 1;
    for (int axis = 0; axis < 3; axis++) {
        if (block[axis].certainty == UNKNOWN || block[axis].number < 1 ||
            block[axis].number > MAX_BLOCK_THREADS)
            return false;
        threads *= block[axis].number;
    }
    return threads <= MAX_BLOCK_THREADS;
}

bool hazards_hold(const GPtrArray *hazards, const Hazard *hazard) {
    for (guint i = 0; i < hazards->len; i++) {
        const Hazard *other = hazards->pdata[i];
        if (other->kind != hazard->kind) continue;
        // Which of two accesses is met first can depend on the shape.
        if (other->place.node == hazard->place.node ||
            (hazard->kind == HAZARD_CONFLICT && other->place.node == hazard->second.place.node))
            return true;
    }
    return false;
}
