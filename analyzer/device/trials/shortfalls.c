// The block just beyond the grid is run. If it would write an element of the buffer that no block of the grid
// writes, then the grid is too small. What the kernel's own guards leave out, such as a halo or a triangle,
// that block leaves out too.
#include "analyzer/device/trials/shortfalls.h"

#include "analyzer/device/trials/sizes.h"
#include "analyzer/device/trials/touches.h"

enum { LONGEST_STEP = 64, USUAL_BLOCK = 256, USUAL_COUNT = 128, LARGEST_SIZE = 1 << 30 };

typedef struct {
    Hazard hazard;
    bool is_guarded; // A block far beyond the grid writes nothing.
    bool is_tail;    // It lies behind all that the last block writes.
} Hole;

typedef struct {
    const Probe *probe;
    Symbols *symbols;
    const Region *buffer;
    GPtrArray *own; // The sizes that the buffer's follows from.
    GPtrArray *all; // And those of the grid and the block.
} Search;

static void describe_hole(const TouchQuery *query, Hole *hole, int axis) {
    const Amount *grid = query->fact->grid;
    const Hazard *hazard = &hole->hazard;
    const int64_t offset = hazard->first.offset.number;
    Access other = {0};
    int64_t end = INT64_MAX;
    touches_of_block(query, (int64_t[]){grid[0].number - 1, grid[1].number - 1, grid[2].number - 1}, &other,
                     &end);
    hole->is_tail = end <= offset;
    int64_t index[3] = {0};
    if (touches_of_block(query, index, &other, NULL) != TOUCHED) return;
    const int64_t step = MAX((offset - other.offset.number) / grid[axis].number, 1);
    index[axis] = MIN(hazard->buffer.size.number / step + grid[axis].number + 1, MAX_GRID_X);
    hole->is_guarded = touches_of_block(query, index, &other, NULL) == UNTOUCHED;
}

static const Hole *run_beyond_grid(const Search *search) {
    const Probe *probe = search->probe;
    const Buffer buffer = buffer_of(search->symbols, search->buffer);
    const TouchQuery query = {probe, buffer.size.certainty == EXACT ? probe_describe(probe) : NULL, buffer.id,
                              true};
    for (int axis = 0; query.fact && axis < 3; axis++) {
        int64_t index[3] = {0};
        index[axis] = query.fact->grid[axis].number;
        Access store;
        if (!probe->profile->uses_block_axis[axis] ||
            touches_of_block(&query, index, &store, NULL) != TOUCHED || store.kind != ACCESS_WRITE ||
            store.offset.number < 0 || store.offset.number > buffer.size.number - store.bytes ||
            touches_of_grid(&query, store.offset.number) != UNTOUCHED)
            continue;
        query.fact->assumptions = conditions_among(probe->facts->arena, search->all);
        Hole *hole = ARENA_NEW(probe->facts->arena, Hole);
        *hole = (Hole){.hazard = {.kind = HAZARD_SHORTFALL,
                                  .launch = query.fact,
                                  .place = store.place,
                                  .sizes = UINT32_MAX,
                                  .first = store,
                                  .buffer = buffer,
                                  .shortfall.axis = axis}};
        describe_hole(&query, hole, axis);
        return hole;
    }
    return NULL;
}

// Under the values now tried.
static const Hole *find_hole(const Search *search) {
    const guint mark = symbols_mark(search->symbols);
    const Inputs inputs = inputs_of(search->all);
    inputs_fix(search->symbols, &inputs);
    void *key = probe_key(
        search->probe, hash_mix((uintptr_t)search->buffer->provenance.allocated.node,
                                hash_mix(search->buffer->id,
                                         symbols_value(search->symbols, search->buffer->size).fingerprint)));
    void *hole = NULL;
    if (!g_hash_table_lookup_extended(search->probe->answers, key, NULL, &hole))
        g_hash_table_insert(search->probe->answers, key, hole = (void *)run_beyond_grid(search));
    symbols_untry_since(search->symbols, mark);
    return hole;
}

static bool has_hole(void *search) {
    return find_hole(search) != NULL;
}

// The threads of the grid and the bytes of the buffer; both 0 if either is none, or overflows.
typedef struct {
    int64_t threads, bytes;
} Measure;

static Measure measure(const Search *search) {
    const guint mark = symbols_mark(search->symbols);
    const Inputs inputs = inputs_of(search->all);
    inputs_fix(search->symbols, &inputs);
    const Launch *launch = search->probe->launch;
    const Scalar size = symbols_value(search->symbols, search->buffer->size);
    Measure result = {1, size.certainty == EXACT ? size.number : 0};
    for (int i = 0; i < 6; i++) {
        const Scalar extent = symbols_value(search->symbols, i < 3 ? launch->grid[i] : launch->block[i - 3]);
        result.threads = saturating_product(result.threads, extent.certainty == EXACT ? extent.number : 0);
    }
    symbols_untry_since(search->symbols, mark);
    const bool overflows = symbols_value(search->symbols, search->buffer->size).certainty == UNKNOWN;
    return result.threads > 0 && result.bytes > 0 && !overflows ? result : (Measure){0};
}

static bool can_launch(void *search) {
    return measure(search).threads > 0;
}

// Whether the buffer grows with this value of the size, and the grid doesn't.
static bool outgrows_grid(const Search *search, Symbol *size, int64_t value) {
    const Measure before = measure(search);
    if (!symbols_try(search->symbols, size, value)) return false;
    const Measure after = measure(search);
    return before.threads && after.threads == before.threads && after.bytes > before.bytes;
}

// The least that the path lets a size grow by; 0 for none.
static int64_t least_step(Symbols *symbols, Symbol *size) {
    const guint mark = symbols_mark(symbols);
    int64_t step = 1;
    while (step <= LONGEST_STEP && !symbols_try(symbols, size, size->value + step)) step *= 2;
    symbols_untry_since(symbols, mark);
    return step <= LONGEST_STEP ? step : 0;
}

static bool try_remainder(const Search *search, Symbol *size) {
    const int64_t step = least_step(search->symbols, size);
    return step && outgrows_grid(search, size, size->value + step) && find_hole(search);
}

// Takes the largest size that the path allows, in case the grid has a cap.
static bool try_large(Search *search, Symbol *size) {
    Symbols *symbols = search->symbols;
    const int64_t usual = MAX(size->value, 0);
    for (int64_t large = LARGEST_SIZE; large > usual; large /= 2) {
        if (!symbols_try(symbols, size, large) || !can_launch(search)) continue;
        return symbols_try(symbols, size, large - large / 4) && outgrows_grid(search, size, large) &&
               find_hole(search);
    }
    return false;
}

static void shrink(Search *search, Symbol *size) {
    Symbols *symbols = search->symbols;
    const guint mark = symbols_mark(symbols);
    // A hole that is a remainder comes and goes, and is first there just above the least size.
    symbol_lower(symbols, size, LEAST_SIZE, can_launch, search);
    if (find_hole(search) || try_remainder(search, size)) return;
    symbols_untry_since(symbols, mark);
    symbol_lower(symbols, size, LEAST_SIZE, has_hole, search);
}

// As for heads in `width / heads`: a caller that asks for so many parts sees to it that they divide the
// whole.
static bool is_split_in_parts(const Search *search) {
    const Launch *launch = search->probe->launch;
    g_autoptr(GPtrArray) divisors = g_ptr_array_new();
    for (int axis = 0; axis < 3; axis++) symbols_minor_in(search->symbols, launch->grid[axis], divisors);
    for (int axis = 0; axis < 3; axis++) {
        const Symbol *parts = symbols_leaf(search->symbols, launch->grid[axis]);
        if (parts && !parts->is_fixed && !symbol_describes_gpu(parts) &&
            g_ptr_array_find(divisors, parts, NULL))
            return true;
    }
    return false;
}

// False if the hole would be the fault of whoever gives the sizes.
static bool gather_sizes(const Search *search, SizeSource source) {
    const Launch *launch = search->probe->launch;
    Symbols *symbols = search->symbols;
    g_autoptr(GPtrArray) of_grid = g_ptr_array_new();
    symbols_in(symbols, search->buffer->size, search->own);
    g_ptr_array_extend(search->all, search->own, NULL, NULL);
    unsigned marks = search->buffer->size.marks;
    for (int axis = 0; axis < 3; axis++) {
        symbols_in(symbols, launch->grid[axis], of_grid);
        symbols_in(symbols, launch->grid[axis], search->all);
        symbols_in(symbols, launch->block[axis], search->all);
        marks |= launch->grid[axis].marks | launch->block[axis].marks;
    }
    bool is_tied = false;
    for (guint i = 0; i < search->own->len; i++) {
        const Symbol *size = search->own->pdata[i];
        if (size->source == SOURCE_GIVEN_AWAY && !size->is_fixed) return false;
        is_tied |= g_ptr_array_find(of_grid, size, NULL);
    }
    for (guint i = search->own->len; i < search->all->len; i++) {
        const Symbol *size = search->all->pdata[i];
        if (!size->is_fixed && (size->is_lost || !size->is_size || !(is_tied || symbol_describes_gpu(size))))
            return false;
    }
    return symbols_are_free(search->own) && search->all->len <= MAX_INPUTS &&
           !(marks & (MARK_GUESS | MARK_DATA | MARK_OPAQUE)) &&
           (is_tied || !search->own->len || source == SIZES_FROM_USER || marks & MARK_CHOSEN);
}

bool find_shortfall(const Probe *probe, const Footprint *footprint, const Region *buffer, SizeSource source,
                    Shortfall *shortfall) {
    Symbols *symbols = probe->host->symbols;
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    Search search = {probe, symbols, buffer, own, all};
    if (!gather_sizes(&search, source) || (source == SIZES_FROM_CALLER && is_split_in_parts(&search)))
        return false;
    choose_sizes(probe->host, probe->launch);
    const bool is_reached = footprint->extent.end >= symbols_value(symbols, buffer->size).number;
    if (symbols_value(symbols, probe->launch->block[0]).number > MAX_BLOCK_THREADS)
        steer_extent(symbols, probe->launch->block[0], USUAL_BLOCK);
    // What else sets the grid or the block is such as a count of multiprocessors, and is seldom large.
    for (guint i = own->len; i < all->len; i++) symbols_try(symbols, all->pdata[i], USUAL_COUNT);
    if (!can_launch(&search)) symbols_try_each(symbols, own, USUAL_SIZE);
    const Hole *hole = is_reached ? NULL : find_hole(&search);
    if (hole && !hole->is_guarded && !hole->is_tail) return false;
    shortfall->is_meant = !hole || hole->is_guarded;
    for (guint i = 0; !hole && i < 2 * own->len; i++) {
        const guint mark = symbols_mark(symbols);
        Symbol *size = own->pdata[i % own->len];
        if (i < own->len ? try_remainder(&search, size) : try_large(&search, size))
            hole = find_hole(&search);
        else
            symbols_untry_since(symbols, mark);
    }
    if (!hole) return false;
    for (guint i = own->len; i-- > 0;) shrink(&search, own->pdata[i]);
    shortfall->hazard = find_hole(&search)->hazard;
    shortfall->inputs = inputs_of(all);
    return true;
}

bool launch_reads_byte(const Probe *probe, const Region *buffer, int64_t offset) {
    void *key = probe_key(probe, hash_mix(buffer->id, (uint64_t)offset));
    void *reads = NULL;
    if (g_hash_table_lookup_extended(probe->answers, key, NULL, &reads)) return reads;
    const TouchQuery query = {probe, probe_describe(probe), buffer->id, false};
    const bool is_read = query.fact && touches_of_grid(&query, offset) == TOUCHED;
    g_hash_table_insert(probe->answers, key, GINT_TO_POINTER(is_read));
    return is_read;
}
