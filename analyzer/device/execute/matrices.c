#include "analyzer/device/execute/matrices.h"

#include "analyzer/device/execute/barriers.h"
#include "analyzer/device/execute/transfers.h"
#include "analyzer/device/execute/unseen.h"
#include "analyzer/device/execute/warps.h"

#include <string.h>

enum { ROWS_IN_MATRIX = 8, MAX_EXTENT = 256, BYTE_BITS = 8 };

typedef struct {
    char role; // 'a' is m by k, 'b' is k by n, and any other m by n.
    int64_t m, n, k;
    int64_t element_bits;
    bool is_by_columns, writes;
} Tile;

// The lanes meet before and after, and the first `rows` of each warp take a row each.
static void move_rows(Execution *execution, const IrNode *node, Value address, int64_t rows, Transfer row) {
    Machine *machine = execution->machine;
    const LaneSet active = machine->active;
    LaneSet givers = active;
    for (int warp = 0; warp < MAX_WARPS; warp++) givers.warps[warp] &= (uint32_t)((1ULL << rows) - 1);
    sync_warps(execution);
    machine_activate(machine, &givers);
    transfer_range(execution, node, address, value_uniform(scalar_exact(row.bytes)), row, false);
    machine_activate(machine, &active);
    sync_warps(execution);
}

void execute_matrix_rows(Execution *execution, const IrNode *node, const PtxInstruction *instruction,
                         Value address) {
    int64_t rows = ptx_has_modifier(instruction, "m16n16") ? 2 * ROWS_IN_MATRIX : ROWS_IN_MATRIX;
    if (ptx_has_modifier(instruction, "x2")) rows *= 2;
    if (ptx_has_modifier(instruction, "x4")) rows = WARP_LANES;
    move_rows(execution, node, address, rows,
              (Transfer){instruction->bytes, instruction->bytes, .writes = instruction->effect == PTX_STORE});
}

// The stride counts elements.
static bool move_tile(Execution *execution, const IrNode *node, Tile tile, Value address,
                      const Value *stride) {
    Machine *machine = execution->machine;
    const int64_t height = tile.role == 'b' ? tile.k : tile.m;
    const int64_t width = tile.role == 'a' ? tile.k : tile.n;
    const int64_t rows = tile.is_by_columns ? width : height;
    const int64_t length = tile.is_by_columns ? height : width;
    if (rows < 1 || rows > WARP_LANES || length < 1 || length > MAX_EXTENT || !tile.element_bits)
        return false;
    const bool is_packed = tile.element_bits < BYTE_BITS;
    const Value pitch =
        machine_binary(machine, is_packed ? OP_DIVIDE : OP_MULTIPLY, &IR_LONG,
                       stride ? *stride : value_uniform(scalar_exact(length)),
                       value_uniform(scalar_exact(is_packed ? BYTE_BITS / tile.element_bits
                                                            : tile.element_bits / BYTE_BITS)));
    const Value offset =
        machine_binary(machine, OP_MULTIPLY, &IR_LONG, pitch, lane_numbers(machine, 1, WARP_LANES));
    // A stride of 0 repeats one row, as for a bias.
    move_rows(execution, node, machine_binary(machine, OP_ADD, &IR_LONG, address, offset),
              scalar_is(machine_first(machine, pitch), 0) ? 1 : rows,
              (Transfer){length * tile.element_bits / BYTE_BITS, 1, .writes = tile.writes});
    return true;
}

// The next number in `*text`, or 0.
static int64_t next_number(const char **text) {
    char *end = NULL;
    const int64_t number = g_ascii_strtoll(*text + strcspn(*text, G_CSET_DIGITS), &end, 10);
    *text = end;
    return number;
}

static void read_shape(Tile *tile, const char *text) {
    tile->m = next_number(&text);
    tile->n = next_number(&text);
    tile->k = next_number(&text);
}

bool execute_tile_instruction(Execution *execution, const IrNode *node, const PtxInstruction *instruction,
                              Value address, const Value *stride) {
    Tile tile = {.is_by_columns = ptx_has_modifier(instruction, "col"),
                 .writes = instruction->effect == PTX_STORE};
    for (const char *const *modifier = instruction->modifiers; *modifier; modifier++) {
        const char *text = *modifier;
        if (strlen(text) == 1) tile.role = *text;
        if (g_pattern_match_simple("m*n*k*", text)) read_shape(&tile, text);
        if (!modifier[1]) tile.element_bits = MIN(next_number(&text), MAX_EXTENT);
    }
    return move_tile(execution, node, tile, address, stride);
}

// As in `fragment<matrix_a, 16, 16, 16, __half, row_major>`. An accumulator's layout is an argument.
bool execute_tile_call(Execution *execution, const IrNode *node, const Value *operands, bool writes) {
    enum { STRIDE = 2, LAYOUT = 3, MEM_COL_MAJOR = 1 };
    Machine *machine = execution->machine;
    const IrType *fragment = node->children[writes]->type;
    const IrType *pointer = node->children[!writes]->type;
    const char *arguments = fragment->kind == TYPE_POINTER ? strchr(fragment->element->name, '<') : NULL;
    if (!arguments || !strchr(arguments, ',') || pointer->kind != TYPE_POINTER) return false;
    Tile tile = {.element_bits = MIN(pointer->element->size, MAX_EXTENT) * BYTE_BITS,
                 .is_by_columns = strstr(arguments, "col_major"),
                 .writes = writes};
    if (strstr(arguments, "matrix_a")) tile.role = 'a';
    if (strstr(arguments, "matrix_b")) tile.role = 'b';
    if (strstr(arguments, "::s4") || strstr(arguments, "::u4")) tile.element_bits = 4;
    if (strstr(arguments, "::b1")) tile.element_bits = 1;
    read_shape(&tile, strchr(arguments, ','));
    if (node->count > LAYOUT) {
        const Scalar layout = machine_first(machine, operands[LAYOUT]);
        if (layout.certainty == UNKNOWN) return false;
        tile.is_by_columns = layout.number == MEM_COL_MAJOR;
    }
    if (!move_tile(execution, node, tile, operands[!writes], &operands[STRIDE])) return false;
    if (!writes) escape_pointer(execution, operands[0], UNSEEN_CODE);
    return true;
}
