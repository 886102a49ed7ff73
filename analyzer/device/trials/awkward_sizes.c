// A size may be blamed for being odd or large only if it comes from outside, or the code itself rounds it up.
#include "analyzer/device/trials/awkward_sizes.h"

#include "analyzer/device/trials/run.h"
#include "analyzer/device/trials/sizes.h"
#include "analyzer/eval/inputs.h"
#include "analyzer/ir/query.h"

// Beyond any cap on a grid, and yet far from overflowing as a count of bytes.
enum { LARGE_SIZE = 1 << 24 };

typedef struct {
    const Launch *launch;
    Symbols *symbols;
    GPtrArray *sizes;
} Rounded;

// The variable in `variable + 15` or `variable + 16 - 1`, with what is added to it; or NULL.
static const IrVariable *padded_variable(const IrNode *sum, int64_t *padding) {
    sum = ir_without_conversions(sum);
    if (sum->kind == IR_LOAD && sum->children[0]->kind == IR_VARIABLE) return sum->children[0]->variable;
    if (sum->kind != IR_BINARY || (sum->op != OP_ADD && sum->op != OP_SUBTRACT)) return NULL;
    const IrNode *constant = ir_without_conversions(sum->children[1]);
    if (constant->kind != IR_INTEGER || constant->number < 0 || constant->number > INT32_MAX) return NULL;
    *padding += sum->op == OP_ADD ? constant->number : -constant->number;
    return padded_variable(sum->children[0], padding);
}

static void find_rounded_parameter(const IrNode *node, void *context) {
    const Rounded *rounded = context;
    if (node->kind != IR_BINARY || node->op != OP_DIVIDE) return;
    const IrNode *divisor = ir_without_conversions(node->children[1]);
    int64_t padding = 0;
    const IrVariable *variable = padded_variable(node->children[0], &padding);
    if (divisor->kind != IR_INTEGER || !padding || padding + 1 != divisor->number) return;
    const Launch *launch = rounded->launch;
    for (uint32_t i = 0; i < MIN(launch->argument_count, launch->kernel->parameter_count); i++) {
        Symbol *size = launch->kernel->parameters[i] == variable
                           ? symbols_leaf(rounded->symbols, launch->arguments[i])
                           : NULL;
        if (size) g_ptr_array_add(rounded->sizes, size);
    }
}

static bool is_typed_in(const Symbol *size) {
    return size->source == SOURCE_TYPED_IN && !size->is_fixed;
}

static bool is_from_outside(const Symbol *size) {
    return is_typed_in(size) || (size->source == SOURCE_EXTENT && !size->is_fixed);
}

// As for `(length + 3) / 4` vectors. The size is even.
static bool is_rounded_by_host(const Bench *bench, Symbol *size) {
    enum { WIDEST_GROUP = 16 };
    Symbols *symbols = bench->host->symbols;
    for (uint32_t i = 0; i < bench->launch->argument_count; i++) {
        const Scalar argument = bench->launch->arguments[i];
        if (argument.region || !argument.term) continue;
        const int64_t excesses[] = {0, 1, 2, WIDEST_GROUP + 1};
        int64_t values[G_N_ELEMENTS(excesses)];
        for (size_t j = 0; j < G_N_ELEMENTS(excesses); j++)
            values[j] = symbols_value_at(symbols, argument, size, size->value + excesses[j]).number;
        if (values[0] < values[1] && values[1] == values[2] && values[2] < values[3]) return true;
    }
    return false;
}

static bool sizes_a_buffer(const Bench *bench, const Symbol *size) {
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    for (uint32_t i = 0; i < bench->launch->argument_count; i++) {
        const Region *region = memory_region(bench->host->memory, bench->launch->arguments[i].region);
        if (region) symbols_in(bench->host->symbols, region->size, sizes);
    }
    return g_ptr_array_find(sizes, size, NULL);
}

// The most that the program's checks let through, up to LARGE_SIZE.
static int64_t largest_allowed(Symbols *symbols, Symbol *size) {
    const guint mark = symbols_mark(symbols);
    if (!symbols_try(symbols, size, LARGE_SIZE))
        for (int64_t step = LARGE_SIZE / 2; step > 0; step /= 2)
            symbols_try(symbols, size, size->value + step);
    const int64_t largest = size->value;
    symbols_untry_since(symbols, mark);
    return largest;
}

// A number of threads that is an option may be meant to be a power of two. One that is the data's length
// isn't, if it comes from a tensor or the program says which values it takes.
static bool may_be_odd_block(const Bench *bench, Symbol *size) {
    return is_from_outside(size) && sizes_a_buffer(bench, size) &&
           (size->source == SOURCE_EXTENT || largest_allowed(bench->host->symbols, size) < LARGE_SIZE);
}

static void run_odd(Series *series, const GPtrArray *sizes, GPtrArray *shaping) {
    const Bench *bench = series->bench;
    Symbols *symbols = bench->host->symbols;
    g_autoptr(GPtrArray) rounded = g_ptr_array_new();
    ir_walk(bench->launch->kernel->body, find_rounded_parameter, &(Rounded){bench->launch, symbols, rounded});
    const guint mark = symbols_mark(symbols);
    Setup setup = {.blocks = BLOCKS_SECOND};
    for (guint i = 0; i < sizes->len && setup.setting_count < MAX_SETTINGS; i++) {
        Symbol *size = sizes->pdata[i];
        const bool shapes = g_ptr_array_find(shaping, size, NULL);
        const bool is_fair =
            shapes ? may_be_odd_block(bench, size)
                   : is_typed_in(size) || (symbol_is_free(size) && (g_ptr_array_find(rounded, size, NULL) ||
                                                                    is_rounded_by_host(bench, size)));
        if (!is_fair || size->value % 2 || !symbols_try(symbols, size, size->value + (shapes ? -1 : 1)))
            continue;
        setup.settings[setup.setting_count++] = (Setting){size, size->value, shapes};
        setup.reshapes_block |= shapes;
    }
    symbols_untry_since(symbols, mark);
    if (setup.setting_count) run_setup(series, &setup, NULL);
}

static bool has_capped_grid(const Series *series, Symbol *size) {
    Symbols *symbols = series->bench->host->symbols;
    const Scalar extent = series->bench->launch->grid[0];
    const Scalar large = symbols_value_at(symbols, extent, size, LARGE_SIZE);
    return large.certainty == TRIED && large.number > series->grid[0].number &&
           large.number == symbols_value_at(symbols, extent, size, LARGE_SIZE / 2).number;
}

// A limit that the program states, on the size or on the grid, must be one that the kernel can take.
static void run_largest(Series *series, Symbol *size, bool shapes) {
    const int64_t largest = largest_allowed(series->bench->host->symbols, size);
    const bool is_telling =
        largest < LARGE_SIZE ? shapes || largest != size->value : !shapes && has_capped_grid(series, size);
    if (is_telling)
        run_setup(series,
                  &(Setup){.blocks = BLOCKS_SECOND,
                           .settings = {{size, largest, shapes}},
                           .setting_count = 1,
                           .is_at_limit = true,
                           .reshapes_block = shapes},
                  NULL);
}

void run_awkward_sizes(Series *series) {
    const Bench *bench = series->bench;
    g_autoptr(GPtrArray) shaping = g_ptr_array_new();
    symbols_in_shape(bench->host->symbols, bench->launch->block, shaping);
    g_autoptr(GPtrArray) sizes = launch_sizes(bench->host, bench->launch);
    symbols_in_shape(bench->host->symbols, bench->launch->block, sizes);
    if (series_is_worth_a_look(series)) run_odd(series, sizes, shaping);
    for (guint i = 0; i < sizes->len && series_is_worth_a_look(series); i++)
        if (is_from_outside(sizes->pdata[i]))
            run_largest(series, sizes->pdata[i], g_ptr_array_find(shaping, sizes->pdata[i], NULL));
}
