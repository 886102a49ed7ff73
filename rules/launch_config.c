// A grid or a block that the hardware, or the kernel's own bounds, don't allow.
#include "rules/support/report.h"

static Finding *report_problem(Report *report, const LaunchFact *launch, const char *problem, int64_t limit,
                               const char *message) {
    Finding *finding =
        report_at(report, launch->block_grows ? SEVERITY_WARNING : SEVERITY_ERROR, launch->place.node->range,
                  "'%s' is launched with %s", launch->kernel->name, message);
    relate_callers(finding, launch->place);
    witness_set(finding, "launch", launch_json(report->facts, launch));
    witness_set_conditions(report, finding, launch->conditions);
    witness_set_text(finding, "problem", problem);
    witness_set_number(finding, "limit", limit);
    return finding;
}

static void check_block(Report *report, const LaunchFact *launch) {
    const int64_t threads = amounts_product(launch->block);
    const char *block = say(report, "a block of %s threads", say_shape(report, launch->block));
    if (threads > MAX_BLOCK_THREADS) {
        const int64_t blocks = amounts_are_exact(launch->grid) ? amounts_product(launch->grid) : 0;
        const bool is_swapped = blocks >= WARP_LANES && blocks <= MAX_BLOCK_THREADS &&
                                blocks % WARP_LANES == 0 && launch->block[0].number % WARP_LANES != 0;
        Finding *finding = report_problem(report, launch, is_swapped ? "swapped" : "block", MAX_BLOCK_THREADS,
                                          say(report, "%s, but the limit is %d", block, MAX_BLOCK_THREADS));
        finding_help(finding, is_swapped
                                  ? "the grid and the block look swapped: the order is <<<blocks, threads>>>"
                                  : "use a smaller block, and more blocks");
    } else if (launch->block[2].number > MAX_BLOCK_Z) {
        finding_help(report_problem(report, launch, "block", MAX_BLOCK_Z,
                                    say(report, "%s, but z is at most %d", block, MAX_BLOCK_Z)),
                     "put the long axis in x");
    } else if (launch->kernel->max_threads && threads > launch->kernel->max_threads) {
        const int64_t bound = launch->kernel->max_threads;
        Finding *finding =
            report_problem(report, launch, "launch-bounds", bound,
                           say(report, "%s, but its __launch_bounds__ allow %" PRId64, block, bound));
        finding_relate(finding, launch->kernel->range, "the bounds are declared here");
        finding_help(finding, "launch at most %" PRId64 " threads in a block, or raise the bound", bound);
    }
}

static bool is_empty(const LaunchFact *launch, int axis) {
    return amount_is(launch->grid[axis], 0) || amount_is(launch->block[axis], 0);
}

// A launch that is empty on only some paths is an edge case that the program may well expect.
static bool is_always_empty(const Report *report, const LaunchFact *launch, int axis) {
    const GPtrArray *launches = report->facts->kernels.launches;
    for (guint i = 0; i < launches->len; i++) {
        const LaunchFact *other = launches->pdata[i];
        if (other->place.node == launch->place.node && other->place.callers[0] == launch->place.callers[0] &&
            !is_empty(other, axis))
            return false;
    }
    return true;
}

static void report_empty(Report *report, const LaunchFact *launch, int axis) {
    const bool is_always = is_always_empty(report, launch, axis);
    const char *message = say(report, "a %s of 0 in %c%s, so it doesn't run",
                              amount_is(launch->grid[axis], 0) ? "grid" : "block", "xyz"[axis],
                              is_always ? "" : " on some paths");
    Finding *finding = report_problem(report, launch, "zero", 1, message);
    if (!is_always) finding->severity = SEVERITY_NOTE;
    finding_help(finding, is_always
                              ? "round the count up, as in (n + block - 1) / block, and give unused axes 1"
                              : "skip the launch when there is nothing to do: an empty one is an error");
}

static void check_extents(Report *report, const LaunchFact *launch) {
    for (int axis = 0; axis < 3; axis++) {
        const Amount grid = launch->grid[axis];
        const int64_t limit = axis ? MAX_GRID_YZ : MAX_GRID_X;
        if (grid.certainty == EXACT && grid.number > limit) {
            const char *message = say(report, "%" PRId64 " blocks in %c, but the limit is %" PRId64,
                                      grid.number, "xyz"[axis], limit);
            finding_help(report_problem(report, launch, "grid", limit, message),
                         axis ? "put the long axis in x, or loop over it in the kernel"
                              : "loop over the data in the kernel");
        }
        // A child grid may be empty by design, where the data runs out.
        if (is_empty(launch, axis) && launch->is_as_written && !launch->from_device)
            report_empty(report, launch, axis);
    }
}

// A grid that can be empty and one that can be too large need a fix each, so neither may hide the other.
static void move_to_grid(Finding *finding, const IrNode *launch) {
    const SourceRange grid = launch->children[LAUNCH_GRID]->range;
    if (grid.file != launch->range.file) return;
    finding->range = grid;
    if (grid.line != launch->range.line) finding_relate(finding, launch->range, "the launch starts here");
}

static void check_cluster(Report *report, const LaunchFact *launch) {
    // Of any GPU, and only with cudaFuncAttributeNonPortableClusterSizeAllowed.
    enum { MAX_CLUSTER_BLOCKS = 16 };
    const int64_t *cluster = launch->cluster;
    const int64_t blocks = cluster[0] * cluster[1] * cluster[2];
    int axis = 0;
    while (blocks && axis < 3 &&
           (launch->grid[axis].certainty != EXACT || launch->grid[axis].number % cluster[axis] == 0))
        axis++;
    const bool is_large = blocks > MAX_CLUSTER_BLOCKS;
    if (!blocks || (axis == 3 && !is_large)) return;
    const char *message =
        is_large
            ? say(report, "clusters of %" PRId64 " blocks, but the limit is %d", blocks, MAX_CLUSTER_BLOCKS)
            : say(report, "%" PRId64 " blocks in %c, which is no multiple of its cluster's %" PRId64,
                  launch->grid[axis].number, "xyz"[axis], cluster[axis]);
    Finding *finding =
        report_problem(report, launch, "cluster", is_large ? MAX_CLUSTER_BLOCKS : cluster[axis], message);
    if (launch->kernel->cluster[0])
        finding_relate(finding, launch->kernel->range, "the cluster is declared here");
    finding_help(finding,
                 is_large ? "use at most 8 blocks, which every GPU with clusters allows"
                          : "the grid counts blocks, not clusters: round it up to a multiple of the cluster");
    witness_set(finding, "cluster", triple_json(cluster));
}

// With the binding and the checks out of sight, they may bound the shape.
static Finding *report_shape(Report *report, const TensorFact *fact) {
    const LaunchFact *launch = fact->launch;
    const char *when = say_assumptions(report, launch->assumptions, UINT32_MAX);
    Finding *finding = NULL;
    if (fact->problem == TENSOR_GRID_EMPTY) {
        finding = report_problem(report, launch, "zero", 1,
                                 say(report, "a grid of 0 in %c%s", "xyz"[fact->axis], when));
        finding_help(finding, "return early for an empty tensor: an empty launch is an error");
        move_to_grid(finding, launch->place.node);
    } else if (fact->problem == TENSOR_GRID_GROWS) {
        finding = report_problem(report, launch, "grid", MAX_GRID_YZ,
                                 say(report, "%" PRId64 " blocks in %c, but the limit is %d%s",
                                     launch->grid[fact->axis].number, "xyz"[fact->axis], MAX_GRID_YZ, when));
        finding_help(finding,
                     "put the long axis in x, loop over it in the kernel, or bound it with TORCH_CHECK");
    } else {
        finding = report_problem(report, launch, "block", MAX_BLOCK_THREADS,
                                 say(report, "a block of %s threads, but the limit is %d%s",
                                     say_shape(report, launch->block), MAX_BLOCK_THREADS, when));
        finding_help(finding, "cap the block and loop in the kernel, or bound the size with TORCH_CHECK");
    }
    finding->severity = fact->is_up_to_shapes && fact->validates ? SEVERITY_WARNING : SEVERITY_NOTE;
    witness_set_assumptions(report, finding, launch->assumptions, UINT32_MAX);
    return finding;
}

static bool has_same_cause(const TensorFact *a, const TensorFact *b) {
    const Assumptions first = a->launch->assumptions, second = b->launch->assumptions;
    bool is_same = a->entry == b->entry && a->axis == b->axis && first.count == second.count;
    for (uint32_t i = 0; is_same && i < first.count; i++)
        is_same = g_strcmp0(first.at[i].name, second.at[i].name) == 0;
    return is_same;
}

typedef struct {
    const TensorFact *fact;
    Finding *finding;
} Told;

// A function that picks one of several kernels for the same grid has one fault.
static void tell_shape(Report *report, const TensorFact *fact, GArray *told) {
    for (guint i = 0; i < told->len; i++) {
        const Told *earlier = &g_array_index(told, Told, i);
        if (!has_same_cause(earlier->fact, fact)) continue;
        if (earlier->fact->launch->kernel->pattern != fact->launch->kernel->pattern)
            finding_relate(earlier->finding, place_range(fact->place), "so is '%s'", fact->call);
        return;
    }
    g_array_append_vals(told, &(Told){fact, report_shape(report, fact)}, 1);
}

// An empty grid comes last, so that it hides nothing worse at the same launch.
static void check_shapes(Report *report) {
    for (TensorProblem problem = TENSOR_GRID_GROWS; problem <= TENSOR_GRID_EMPTY; problem++) {
        g_autoptr(GArray) told = g_array_new(false, false, sizeof(Told));
        FOR_EACH_FACT(TensorFact, fact, report->facts->tensors) {
            if (fact->problem == problem) tell_shape(report, fact, told);
        }
    }
}

void check_launch_config(Report *report) {
    const GPtrArray *launches = report->facts->kernels.launches;
    for (guint i = 0; i < launches->len; i++) {
        const LaunchFact *launch = launches->pdata[i];
        if (launch->block_grows) {
            const char *message =
                say(report, "a block that grows with the data, and a fixed grid of %" PRId64,
                    launch->grid[0].number);
            finding_help(report_problem(report, launch, "swapped", MAX_BLOCK_THREADS, message),
                         "the grid and the block look swapped: the order is <<<blocks, threads>>>");
        }
        // A block of -1 is how a table of shapes says that it has none for some GPU.
        if (amounts_are_exact(launch->block) && (uint32_t)launch->block[0].number != UINT32_MAX)
            check_block(report, launch);
        check_extents(report, launch);
        check_cluster(report, launch);
    }
    check_shapes(report);
}
