#include "analyzer/cuda/cub.h"

#include "analyzer/cuda/limits.h"

#include <string.h>

// The numbers are positions among the template's arguments; 0 for none. The extent along z follows that along
// y.
typedef struct {
    const char *prefix;
    CubRole role;
    uint8_t x, y, algorithm;
    const char *usual; // The algorithm, where the type's name leaves it out.
} CubClass;

static const CubClass CLASSES[] = {
    {"cub::BlockReduce::", CUB_REDUCE, 1, 3, 2, "WARP_REDUCTIONS"},
    {"cub::BlockScan::", CUB_SCAN, 1, 3, 2, "RAKING"},
    {"cub::BlockLoad::", CUB_LOAD, 1, 4, 3, "DIRECT"},
    {"cub::BlockStore::", CUB_STORE, 1, 4, 3, "DIRECT"},
    {"cub::BlockExchange::", CUB_EXCHANGE, 1, 4, 3, "false"},
    {"cub::BlockRadixSort::", CUB_EXCHANGE, 1, 8, 0, "false"},
    {"cub::BlockDiscontinuity::", CUB_EXCHANGE, 1, 2, 0, "false"},
    {"cub::BlockAdjacentDifference::", CUB_EXCHANGE, 1, 2, 0, "false"},
    {"cub::BlockShuffle::", CUB_EXCHANGE, 1, 2, 0, "false"},
    {"cub::WarpReduce::", CUB_REDUCE, 1, 0, 0, "DIRECT"},
    {"cub::WarpScan::", CUB_SCAN, 1, 0, 0, "DIRECT"},
    {"cub::WarpLoad::", CUB_LOAD, 3, 0, 2, "DIRECT"},
    {"cub::WarpStore::", CUB_STORE, 3, 0, 2, "DIRECT"},
};

// The first row whose ending fits counts. "false" is an exchange with no slices of time.
static const struct {
    const char *ending;
    CubExchange exchange;
    CubArrangement arrangement;
    bool is_raking;
} ALGORITHMS[] = {
    {"DIRECT", CUB_NOBODY, CUB_BLOCKED, false},
    {"VECTORIZE", CUB_NOBODY, CUB_BLOCKED, false},
    {"STRIPED", CUB_NOBODY, CUB_STRIPED, false},
    {"WARP_TRANSPOSE", CUB_EACH_WARP, CUB_WARP_STRIPED, false},
    {"TRANSPOSE", CUB_ALL, CUB_STRIPED, false},
    {"WARP_REDUCTIONS", CUB_ALL, CUB_BLOCKED, false},
    {"WARP_SCANS", CUB_ALL, CUB_BLOCKED, false},
    {"RAKING", CUB_ALL, CUB_BLOCKED, true},
    {"RAKING_MEMOIZE", CUB_ALL, CUB_BLOCKED, true},
    {"RAKING_COMMUTATIVE_ONLY", CUB_ALL, CUB_BLOCKED, true},
    {"false", CUB_ALL, CUB_BLOCKED, false},
};

// One argument in the name of a template's instance, or a copy of `usual` if it is left out.
static char *template_argument(const char *name, unsigned position, const char *usual) {
    const char *start = position ? strchr(name, '<') : NULL;
    int depth = 0;
    for (const char *at = start ? start + 1 : ""; *at && depth >= 0; at++) {
        depth += (*at == '<' || *at == '(') - (*at == '>' || *at == ')');
        if (depth >= 0 && (depth || *at != ',')) continue;
        if (!position--) return g_strndup(start + 1, (gsize)(at - start - 1));
        start = at;
    }
    return g_strdup(usual);
}

static int64_t extent_at(const char *name, unsigned position, const char *usual) {
    g_autofree char *text = template_argument(name, position, usual);
    const int64_t extent = g_ascii_strtoll(text, NULL, 10);
    return extent > 0 && extent <= MAX_BLOCK_THREADS ? extent : 0;
}

static bool describe(const IrFunction *function, const CubClass *class, CubCollective *collective) {
    const char *name = function->owner->name;
    *collective = (CubCollective){.role = class->role,
                                  .is_warp_wide = !class->y,
                                  .shape = {extent_at(name, class->x, "32"), extent_at(name, class->y, "1"),
                                            extent_at(name, class->y ? class->y + 1U : 0, "1")}};
    collective->threads = (uint32_t)(collective->shape[0] * collective->shape[1] * collective->shape[2]);
    if (!collective->threads || collective->threads > (class->y ? MAX_BLOCK_THREADS : WARP_LANES))
        return false;
    g_autofree char *algorithm = template_argument(name, class->algorithm, class->usual);
    for (size_t i = 0; i < G_N_ELEMENTS(ALGORITHMS); i++) {
        if (!g_str_has_suffix(algorithm, ALGORITHMS[i].ending)) continue;
        collective->exchange = ALGORITHMS[i].exchange;
        collective->arrangement = ALGORITHMS[i].arrangement;
        collective->is_raking = ALGORITHMS[i].is_raking;
        if (collective->exchange && (collective->is_warp_wide || strstr(function->name, "WarpStriped")))
            collective->exchange = CUB_EACH_WARP;
        return true;
    }
    return false;
}

bool cub_describe(const IrFunction *function, CubCollective *collective) {
    if (!function->owner || !function->is_library || !g_str_has_prefix(function->name, "cub::")) return false;
    for (size_t i = 0; i < G_N_ELEMENTS(CLASSES); i++)
        if (g_str_has_prefix(function->name, CLASSES[i].prefix))
            return describe(function, &CLASSES[i], collective);
    return false;
}
