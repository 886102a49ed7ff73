// A product that the first run met is scaled with its sizes, to tell when it would overflow. The last and the
// first block are then run with those sizes.
#include "analyzer/device/trials/wraps.h"

#include "analyzer/device/trials/sizes.h"
#include "analyzer/eval/growth.h"

typedef struct {
    ProbeWatch watch;
    const Probe *probe;
    Symbols *symbols;
    const WrapQuestion *question;
    const GArray *lengths; // Of Scalar.
    const GPtrArray *growing, *all;
    double limit;
    LaunchFact *fact;
    Hazard *hazard;
} Search;

GArray *launch_numbers(const HostView *host, const Launch *launch) {
    GArray *numbers = g_array_append_vals(g_array_new(false, false, sizeof(Scalar)), launch->grid, 3);
    g_array_append_vals(numbers, launch->block, 3);
    for (uint32_t i = 0; i < launch->argument_count; i++) {
        const Region *region = memory_region(host->memory, launch->arguments[i].region);
        if (!region) g_array_append_val(numbers, launch->arguments[i]);
        for (uint32_t j = 0; region && launch->kernel->parameters[i]->object && j < region->cell_count; j++)
            if (!region->cells[j].value.one.region) g_array_append_val(numbers, region->cells[j].value.one);
    }
    return numbers;
}

static Factor factor_of(const GPtrArray *sizes, const Assumptions *tried, Scalar operand) {
    Factor factor = {.number = operand.number};
    Inputs *inputs = &factor.sizes;
    for (guint i = 0; i < sizes->len; i++) {
        Symbol *size = sizes->pdata[i];
        for (uint32_t j = 0; j < tried->count && inputs->count < MAX_INPUTS; j++) {
            if (!(tried->at[j].bit & size->bit & operand.sizes) || tried->at[j].value < 1) continue;
            inputs->symbols[inputs->count] = size;
            inputs->values[inputs->count++] = tried->at[j].value;
        }
    }
    return factor;
}

WrapQuestion wrap_question(const Probe *probe, const Effects *effects, const IndexProduct *index) {
    g_autoptr(GArray) numbers = launch_numbers(probe->host, probe->launch);
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    for (guint i = 0; i < numbers->len; i++)
        symbols_in(probe->host->symbols, g_array_index(numbers, Scalar, i), sizes);
    const Assumptions *tried = &effects->fact->assumptions;
    return (WrapQuestion){memory_region(probe->host->memory, index->region),
                          factor_of(sizes, tried, index->product.left),
                          factor_of(sizes, tried, index->product.right),
                          index->product.place.node->type->is_signed, effects->fact};
}

static double scaled(const Factor *factor) {
    double number = (double)factor->number;
    for (uint32_t i = 0; i < factor->sizes.count; i++)
        number *= (double)factor->sizes.symbols[i]->value / (double)factor->sizes.values[i];
    return number;
}

static bool would_overflow(void *context) {
    const Search *search = context;
    return scaled(&search->question->of_block) * scaled(&search->question->of_size) > search->limit;
}

// The host must be able to compute the launch, and a GPU to start it.
static bool can_launch(void *context) {
    const Search *search = context;
    for (guint i = 0; i < search->lengths->len; i++) {
        const Scalar value = symbols_value(search->symbols, g_array_index(search->lengths, Scalar, i));
        // A length that is worked out from the sizes goes below zero only if they don't fit together.
        if (value.sizes && (value.certainty == UNKNOWN || value.number < 0)) return false;
        const int64_t limit = i >= 3 ? MAX_BLOCK_THREADS : i ? MAX_GRID_YZ : MAX_GRID_X;
        if (i < SHAPE_NUMBERS && value.certainty != UNKNOWN && (value.number < 1 || value.number > limit))
            return false;
    }
    return true;
}

// An offset counts the elements that the kernel is given, however many it then loads at once.
static int64_t element_bytes(const Search *search, int64_t bytes) {
    for (uint32_t i = 0; i < search->fact->argument_count; i++) {
        const Argument *argument = &search->fact->arguments[i];
        const IrType *type = argument->parameter->type;
        if (argument->buffer.id == search->question->buffer->id && type->kind == TYPE_POINTER)
            bytes = MIN(bytes, type->element->size);
    }
    return bytes;
}

static bool lies_in_buffer(const Search *search, const Suspicion *wrap, Amount size, int64_t bytes) {
    const double left = (double)wrap->left;
    const double right = (double)wrap->right;
    const double offset = wrap->op == OP_MULTIPLY ? left * right : wrap->op == OP_ADD ? left + right : left;
    return offset > 0 && offset * (double)element_bytes(search, bytes) <=
                             (double)(size.certainty == EXACT ? size.number : LARGEST_BUFFER);
}

static void try_address(Search *search, const IrNode *use, const Area *area, const Scalar *address,
                        int64_t bytes) {
    const Suspicion *wrap = machine_suspicion(search->watch.execution->machine, address->suspicion);
    if (search->hazard || !area || !wrap || wrap->kind != SUSPECT_OVERFLOW ||
        address->region != search->question->buffer->id ||
        !lies_in_buffer(search, wrap, area->buffer.size, bytes))
        return;
    search->hazard = ARENA_NEW(search->probe->facts->arena, Hazard);
    *search->hazard = (Hazard){.kind = HAZARD_OVERFLOW,
                               .launch = search->fact,
                               .place = wrap->place,
                               .buffer = area->buffer,
                               .use = use ? use : wrap->place.node,
                               .overflow = *wrap};
}

static void on_event(void *state, const Event *event) {
    Search *search = state;
    const Machine *machine = search->watch.execution->machine;
    if (machine->doubt.guessed) return;
    if (event->kind == EVENT_UNSEEN && event->unseen.pointer && machine->count) {
        const IrType *element = search->question->buffer->provenance.element;
        try_address(search, NULL, event->unseen.area,
                    value_at(event->unseen.pointer, machine->ids[machine->count - 1]),
                    element ? element->size : IR_INT.size);
    }
    if (event->kind != EVENT_ACCESS) return;
    const AccessEvent *access = event->access;
    for (uint32_t i = access->lane_count; i-- > 0 && !search->hazard;)
        try_address(search, event->node, access->area, value_at(access->address, access->lanes[i]),
                    access->instruction->bytes);
}

// A tensor whose buffer has no known size must still fit on a GPU, at two bytes an element.
static bool tensors_fit(const Search *search) {
    for (guint i = 0; i < search->all->len; i++) {
        const Dimensions *tensor = ((const Symbol *)search->all->pdata[i])->dimensions;
        int64_t bytes = 2;
        for (uint32_t axis = 0; tensor && axis < MAX_RANK; axis++)
            bytes = saturating_product(bytes, MAX(symbols_number(search->symbols, tensor->extents[axis]), 1));
        if (bytes > LARGEST_BUFFER) return false;
    }
    return true;
}

static bool buffer_fits(const Search *search) {
    if (!tensors_fit(search)) return false;
    const Scalar size = search->question->buffer->size;
    const Scalar value = symbols_value(search->symbols, size);
    return !size.term || (value.certainty != UNKNOWN && value.number <= LARGEST_BUFFER &&
                          (double)value.number > search->limit);
}

static bool run_blocks(void *context) {
    Search *search = context;
    const guint mark = symbols_mark(search->symbols);
    const Inputs inputs = inputs_of(search->all);
    if (!buffer_fits(search) || !inputs_fix(search->symbols, &inputs)) return false;
    LaunchFact *fact = search->fact = probe_describe(search->probe);
    if (fact) {
        const int64_t last[] = {fact->grid[0].number - 1, fact->grid[1].number - 1, fact->grid[2].number - 1};
        probe_block(search->probe, fact, last, on_event, &search->watch);
        if (!search->hazard && search->probe->profile->reads_grid_size)
            probe_block(search->probe, fact, (int64_t[3]){0}, on_event, &search->watch);
        fact->conditions = search->question->first_run->conditions;
        fact->assumptions = conditions_among(search->probe->facts->arena, search->all);
    }
    if (search->hazard)
        search->hazard->inputs = conditions_among(search->probe->facts->arena, search->growing);
    symbols_untry_since(search->symbols, mark);
    return search->hazard != NULL;
}

static void add_sizes(GPtrArray *list, const Factor *factor) {
    for (uint32_t i = 0; i < factor->sizes.count; i++)
        if (!g_ptr_array_find(list, factor->sizes.symbols[i], NULL))
            g_ptr_array_add(list, factor->sizes.symbols[i]);
}

Hazard *find_wrap(const Probe *probe, const WrapQuestion *question) {
    Symbols *symbols = probe->host->symbols;
    g_autoptr(GArray) lengths = launch_numbers(probe->host, probe->launch);
    g_autoptr(GPtrArray) growing = g_ptr_array_new();
    add_sizes(growing, &question->of_block);
    add_sizes(growing, &question->of_size);
    g_autoptr(GPtrArray) all = g_ptr_array_copy(growing, NULL, NULL);
    symbols_in(symbols, question->buffer->size, all);
    for (guint i = 0; i < SHAPE_NUMBERS; i++) symbols_in(symbols, g_array_index(lengths, Scalar, i), all);
    if (!growing->len || !symbols_are_free(all)) return NULL;
    Search search = {.probe = probe,
                     .symbols = symbols,
                     .question = question,
                     .lengths = lengths,
                     .growing = growing,
                     .all = all,
                     .limit = INT32_MAX};
    const Growth growth = {symbols, growing, all, can_launch, would_overflow, run_blocks, &search};
    // An unsigned product overflows later, unless it is then made an `int`.
    for (int round = 0; round <= !question->is_signed && !search.hazard; round++) {
        choose_sizes(probe->host, probe->launch);
        grow_sizes(&growth);
        search.limit = UINT32_MAX;
    }
    return search.hazard;
}
