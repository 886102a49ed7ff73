// A small grid is run whole. Of a large one, a few blocks show how each instruction's addresses move with
// blockIdx, and then the blocks are run to which the byte in question would belong.
#include "analyzer/device/trials/touches.h"

#include <string.h>

enum { SMALL_GRID = 6, MAX_SUSPECTS = 16, MAX_SOLUTIONS_TRIED = 4096 };

static const int64_t NO_OFFSET = INT64_MIN;

// What one instruction touches in one block.
typedef struct {
    Place place;
    LoopRound nest[MAX_NESTED_LOOPS];
    GArray *runs; // Of Extent.
    Extent hull;
    bool skips_rounds; // So it may touch all of its hull.
    Access lowest;
    int64_t first_offsets[MAX_BLOCK_THREADS]; // By lane.
} Stroke;

typedef struct {
    ProbeWatch watch;
    const TouchQuery *query;
    int64_t index[3];
    GPtrArray *strokes;
    bool is_unsure; // It may touch more.
} Sample;

static void stroke_free(void *stroke) {
    g_array_unref(((Stroke *)stroke)->runs);
    g_free(stroke);
}

static void sample_free(Sample *sample) {
    g_ptr_array_unref(sample->strokes);
    g_free(sample);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)

static Stroke *stroke_at(const Sample *sample, const Place *place) {
    for (guint i = 0; i < sample->strokes->len; i++)
        if (memcmp(&((Stroke *)sample->strokes->pdata[i])->place, place, sizeof *place) == 0)
            return sample->strokes->pdata[i];
    return NULL;
}

static Stroke *add_stroke(Sample *sample, const Instruction *instruction) {
    Stroke *stroke = g_new0(Stroke, 1);
    stroke->place = instruction->place;
    stroke->runs = g_array_new(false, false, sizeof(Extent));
    memcpy(stroke->nest, instruction->nest, sizeof stroke->nest);
    for (size_t lane = 0; lane < MAX_BLOCK_THREADS; lane++) stroke->first_offsets[lane] = NO_OFFSET;
    g_ptr_array_add(sample->strokes, stroke);
    return stroke;
}

static void add_bytes(const Sample *sample, Stroke *stroke, const Instruction *instruction, uint32_t lane,
                      int64_t offset) {
    const Extent bytes = {offset, offset + instruction->bytes};
    GArray *runs = stroke->runs;
    if (!runs->len || offset < stroke->hull.start)
        stroke->lowest =
            execution_describe(sample->watch.execution, instruction, lane, amount_of(scalar_exact(offset)));
    extent_cover(&stroke->hull, bytes);
    if (stroke->first_offsets[lane] == NO_OFFSET) stroke->first_offsets[lane] = offset;
    Extent *last = runs->len ? &g_array_index(runs, Extent, runs->len - 1) : NULL;
    if (last && bytes.start <= last->end && last->start <= bytes.end)
        extent_cover(last, bytes);
    else
        g_array_append_val(runs, bytes);
}

static void on_access(Sample *sample, const AccessEvent *access) {
    const Instruction *instruction = access->instruction;
    const bool writes = sample->query->writes;
    if (writes ? instruction->kind == ACCESS_READ : instruction->kind == ACCESS_WRITE) return;
    sample->is_unsure |= !access->region;
    if (!access->region || access->region->id != sample->query->region) return;
    // A read counts only if it is sure to happen, and a write whenever it may.
    const Doubt *doubt = &sample->watch.execution->machine->doubt;
    if (instruction->sizes || (!writes && (doubt->forked || doubt->guessed))) {
        sample->is_unsure = true;
        return;
    }
    Stroke *stroke = stroke_at(sample, &instruction->place);
    for (uint32_t i = 0; i < access->lane_count; i++) {
        const Scalar *address = value_at(access->address, access->lanes[i]);
        if (address->certainty != EXACT || address->marks & MARK_GUESS || address->suspicion ||
            !fingerprint_is_constant(address->fingerprint)) {
            sample->is_unsure = true;
            return;
        }
        if (!stroke) stroke = add_stroke(sample, instruction);
        add_bytes(sample, stroke, instruction, access->lanes[i], address->number);
    }
}

static void on_skip(Sample *sample, const Skip *skip) {
    for (guint i = 0; i < sample->strokes->len; i++) {
        Stroke *stroke = sample->strokes->pdata[i];
        bool is_inside = stroke->nest[MAX_NESTED_LOOPS - 1].loop != NULL;
        for (size_t depth = 0; depth < MAX_NESTED_LOOPS; depth++)
            is_inside |= stroke->nest[depth].loop == skip->loop;
        stroke->skips_rounds |= is_inside;
        sample->is_unsure |= is_inside && skip->last == INT64_MAX;
    }
}

static void on_event(void *state, const Event *event) {
    Sample *sample = state;
    if (event->kind == EVENT_ACCESS) on_access(sample, event->access);
    if (event->kind == EVENT_SKIP) on_skip(sample, event->skip);
    sample->is_unsure |=
        event->kind == EVENT_LAUNCH || (event->kind == EVENT_UNSEEN && event->unseen.area &&
                                        event->unseen.area->region->id == sample->query->region);
}

static Sample *sample_block(const TouchQuery *query, const int64_t index[3]) {
    Sample *sample = g_new(Sample, 1);
    *sample = (Sample){.query = query,
                       .index = {index[0], index[1], index[2]},
                       .strokes = g_ptr_array_new_with_free_func(stroke_free)};
    if (!probe_block(query->probe, query->fact, index, on_event, &sample->watch)) sample->is_unsure = true;
    return sample;
}

Touch touches_of_block(const TouchQuery *query, const int64_t index[3], Access *lowest, int64_t *end) {
    g_autoptr(Sample) sample = sample_block(query, index);
    for (guint i = 0; i < sample->strokes->len; i++) {
        const Stroke *stroke = sample->strokes->pdata[i];
        if (i == 0 || stroke->hull.start < lowest->offset.number) *lowest = stroke->lowest;
        if (end && (i == 0 || stroke->hull.end > *end)) *end = stroke->hull.end;
    }
    if (sample->is_unsure) return MAYBE_TOUCHED;
    return sample->strokes->len ? TOUCHED : UNTOUCHED;
}

static Touch touch_in(const Sample *sample, int64_t offset) {
    const Extent byte = {offset, offset + 1};
    bool is_unsure = sample->is_unsure;
    for (guint i = 0; i < sample->strokes->len; i++) {
        const Stroke *stroke = sample->strokes->pdata[i];
        if (!extents_meet(stroke->hull, byte)) continue;
        is_unsure |= stroke->skips_rounds;
        for (guint j = 0; j < stroke->runs->len; j++)
            if (extents_meet(g_array_index(stroke->runs, Extent, j), byte)) return TOUCHED;
    }
    return is_unsure ? MAYBE_TOUCHED : UNTOUCHED;
}

// The search of a grid for the block that touches a byte. It ends as soon as one does, or may.
typedef struct {
    const TouchQuery *query;
    int64_t offset, grid[3];
    GPtrArray *samples;
    int tries;
    Touch touch;
} Hunt;

// NULL if the hunt is over.
static const Sample *visit(Hunt *hunt, const int64_t index[3]) {
    if (hunt->touch != UNTOUCHED) return NULL;
    for (guint i = 0; i < hunt->samples->len; i++) {
        const Sample *sample = hunt->samples->pdata[i];
        if (memcmp(sample->index, index, sizeof sample->index) == 0) return sample;
    }
    Sample *sample = sample_block(hunt->query, index);
    g_ptr_array_add(hunt->samples, sample);
    hunt->touch = touch_in(sample, hunt->offset);
    if (hunt->touch == UNTOUCHED && hunt->samples->len > MAX_SUSPECTS) hunt->touch = MAYBE_TOUCHED;
    return hunt->touch == UNTOUCHED ? sample : NULL;
}

// How far an instruction's addresses are from each other in two blocks; NO_OFFSET unless all lanes agree.
static int64_t shift_between(const Stroke *from, const Stroke *to) {
    int64_t shift = NO_OFFSET;
    for (size_t lane = 0; from && to && lane < MAX_BLOCK_THREADS; lane++) {
        if (from->first_offsets[lane] == NO_OFFSET || to->first_offsets[lane] == NO_OFFSET) continue;
        const int64_t own = to->first_offsets[lane] - from->first_offsets[lane];
        if (shift != NO_OFFSET && own != shift) return NO_OFFSET;
        shift = own;
    }
    return shift;
}

// An instruction's addresses move by `steps` with each block along each axis.
typedef struct {
    int64_t steps[3];
    int axes[3]; // The one with the longest step first.
} Motion;

// Visits each block in which `run`, as block 0 would have it, moves over the byte.
static void visit_solutions(Hunt *hunt, const Motion *motion, int depth, Extent run, int64_t index[3]) {
    if (depth == 3) {
        if (run.start <= hunt->offset && hunt->offset < run.end) visit(hunt, index);
        return;
    }
    Extent reach = run;
    for (int later = depth + 1; later < 3; later++) {
        const int64_t span = motion->steps[motion->axes[later]] * (hunt->grid[motion->axes[later]] - 1);
        *(span < 0 ? &reach.start : &reach.end) += span;
    }
    const int axis = motion->axes[depth];
    const int64_t step = motion->steps[axis];
    const int64_t ends[] = {step ? (hunt->offset - reach.end) / step : 0,
                            step ? (hunt->offset - reach.start) / step : hunt->grid[axis] - 1};
    const int64_t last = MIN(MAX(ends[0], ends[1]), hunt->grid[axis] - 1);
    for (index[axis] = MAX(MIN(ends[0], ends[1]), 0); index[axis] <= last && hunt->touch == UNTOUCHED;
         index[axis]++) {
        if (++hunt->tries > MAX_SOLUTIONS_TRIED) hunt->touch = MAYBE_TOUCHED;
        const int64_t shift = step * index[axis];
        visit_solutions(hunt, motion, depth + 1, (Extent){run.start + shift, run.end + shift}, index);
    }
}

// The first block, its neighbour along each axis, and the last.
enum { CORNER_FIRST = 3, CORNER_LAST, CORNERS };

static bool find_motion(const Hunt *hunt, const Sample *const corners[CORNERS], const Place *place,
                        Motion *motion) {
    const Stroke *first = stroke_at(corners[CORNER_FIRST], place);
    int64_t total = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t step = motion->steps[axis] = shift_between(first, stroke_at(corners[axis], place));
        if (step == NO_OFFSET || !fingerprint_is_constant((uint64_t)step * (uint64_t)hunt->grid[axis]) ||
            ABS(step) > INT32_MAX)
            return false;
        total += step * (hunt->grid[axis] - 1);
        int position = axis;
        for (; position > 0 && ABS(motion->steps[motion->axes[position - 1]]) < ABS(step); position--)
            motion->axes[position] = motion->axes[position - 1];
        motion->axes[position] = axis;
    }
    const Stroke *last = stroke_at(corners[CORNER_LAST], place);
    return !last || shift_between(first, last) == total;
}

static bool is_special(const Sample *const corners[CORNERS], const Sample *own, const Place *place) {
    for (size_t i = 0; i < CORNERS; i++)
        if (corners[i] != own && stroke_at(corners[i], place)) return false;
    return own == corners[CORNER_FIRST] || own == corners[CORNER_LAST];
}

static void follow_stroke(Hunt *hunt, const Sample *const corners[CORNERS], const Sample *own,
                          const Stroke *stroke) {
    // What only the first or the last block does, such as a remainder, has been seen.
    if (is_special(corners, own, &stroke->place)) return;
    Motion motion;
    if (!find_motion(hunt, corners, &stroke->place, &motion)) {
        hunt->touch = MAYBE_TOUCHED;
        return;
    }
    int64_t shift = 0;
    for (int axis = 0; axis < 3; axis++) shift += motion.steps[axis] * own->index[axis];
    const guint count = stroke->skips_rounds ? 1 : stroke->runs->len;
    for (guint i = 0; i < count && hunt->touch == UNTOUCHED; i++) {
        const Extent run = stroke->skips_rounds ? stroke->hull : g_array_index(stroke->runs, Extent, i);
        hunt->tries = 0;
        visit_solutions(hunt, &motion, 0, (Extent){run.start - shift, run.end - shift}, (int64_t[3]){0});
    }
}

static void hunt_in_large_grid(Hunt *hunt) {
    const int64_t *grid = hunt->grid;
    const Sample *corners[CORNERS];
    corners[CORNER_FIRST] = visit(hunt, (int64_t[3]){0});
    corners[CORNER_LAST] = visit(hunt, (int64_t[]){grid[0] - 1, grid[1] - 1, grid[2] - 1});
    for (int axis = 0; axis < 3; axis++) {
        int64_t index[3] = {0};
        index[axis] = grid[axis] > 1;
        corners[axis] = visit(hunt, index);
    }
    for (size_t i = 0; i < CORNERS; i++)
        for (guint j = 0; hunt->touch == UNTOUCHED && j < corners[i]->strokes->len; j++)
            follow_stroke(hunt, corners, corners[i], corners[i]->strokes->pdata[j]);
}

Touch touches_of_grid(const TouchQuery *query, int64_t offset) {
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func((GDestroyNotify)sample_free);
    const Amount *grid = query->fact->grid;
    Hunt hunt = {query, offset, {grid[0].number, grid[1].number, grid[2].number}, samples, 0, UNTOUCHED};
    const int64_t blocks = amounts_product(grid);
    if (blocks > SMALL_GRID) hunt_in_large_grid(&hunt);
    for (int64_t i = 0; blocks <= SMALL_GRID && i < blocks; i++)
        visit(&hunt, (int64_t[]){i % hunt.grid[0], i / hunt.grid[0] % hunt.grid[1],
                                 i / hunt.grid[0] / hunt.grid[1]});
    return hunt.touch;
}
