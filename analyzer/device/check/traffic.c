// Each place is measured in the first block, the first time that it runs, and weighed by the rounds of its
// loops. The compiler joins a thread's neighbouring accesses into one, so those are judged as one too.
#include "analyzer/device/check/traffic.h"

#include "analyzer/ir/query.h"

enum {
    WASTE_FACTOR = 4,
    LEAST_WASTE = 1024,   // Sectors or passes, over the whole launch.
    LEAST_SHARE = 20,     // One part in this many of the kernel's traffic.
    SECTORS_IN_PASS = 4,  // Both move 128 bytes.
    UNROLLED_ROUNDS = 16, // In global memory; the rounds of a longer loop leave the cache between them.
    ASSUMED_ROUNDS = 32,  // Of a loop whose end is unknown.
    FEW_BLOCKS = 8,
    LONG_WORK = 256 // Rounds.
};

typedef struct {
    TrafficAdvice advice;
    const IrNode *nest[MAX_NESTED_LOOPS];
    GArray *requests;   // Of WarpRequest.
    Scalar address;     // Of the first lane.
    uint64_t groups[2]; // See group_of.
    bool is_shared, is_known;
    bool has_unit_step; // Another thread or round takes the next element, whatever the sizes are.
    double taken, wasted;
} Site;

struct Traffic {
    Execution *execution;
    GHashTable *by_place;
    GPtrArray *sites;
    GHashTable *touched; // A hash of each group with an offset that its first lane touched.
    GHashTable *rounds;  // By loop: the most that it is known to have.
};

static void site_free(void *site) {
    g_array_unref(((Site *)site)->requests);
    g_free(site);
}

static void note_rounds(const Traffic *traffic, const IrNode *loop, int64_t rounds) {
    if ((gsize)rounds > GPOINTER_TO_SIZE(g_hash_table_lookup(traffic->rounds, loop)))
        g_hash_table_insert(traffic->rounds, (void *)loop, GSIZE_TO_POINTER(rounds));
}

static bool is_unrolled(const IrNode *loop, bool is_shared) {
    const IrNode *bound = loop->kind == IR_LOOP ? loop->loop->bound : NULL;
    const IrNode *end = bound ? ir_without_conversions(bound->children[1]) : NULL;
    return end && end->kind == IR_INTEGER && (is_shared || end->number <= UNROLLED_ROUNDS);
}

// Equal for the accesses that may be joined; also across the rounds of the innermost loop, should it prove
// short.
static uint64_t group_of(const AccessEvent *access, uint32_t lane, bool is_short) {
    const Instruction *instruction = access->instruction;
    uint64_t group =
        hash_mix(hash_mix(access->area->index, lane), 4 * (uint64_t)instruction->epoch + instruction->kind);
    for (const LoopRound *in = instruction->nest + is_short;
         in < instruction->nest + MAX_NESTED_LOOPS && in->loop; in++)
        if (!is_unrolled(in->loop, access->area->is_shared))
            group = hash_mix(hash_mix(group, (uintptr_t)in->loop), (uint64_t)in->round);
    return group;
}

static void *touch_key(uint64_t group, int64_t offset) {
    return hash_key(hash_mix(group, (uint64_t)offset));
}

static bool is_plain(const Instruction *instruction) {
    const IrKind kind = instruction->place.node->kind;
    return kind >= IR_LOAD && kind <= IR_COPY && instruction->bytes <= WIDEST_REQUEST &&
           !(instruction->bytes & (instruction->bytes - 1));
}

static void gather_requests(Site *site, const Machine *machine, const AccessEvent *access) {
    const Instruction *instruction = access->instruction;
    uint32_t warp = UINT32_MAX;
    FOR_EACH_LANE(machine, lane) {
        const Scalar *address = value_at(access->address, lane);
        if (lane / WARP_LANES != warp)
            g_array_append_vals(site->requests,
                                &(WarpRequest){.bytes = instruction->bytes, .writes = access->stored != NULL},
                                1);
        warp = lane / WARP_LANES;
        WarpRequest *request = &g_array_index(site->requests, WarpRequest, site->requests->len - 1);
        request->lanes |= 1U << lane % WARP_LANES;
        request->offsets[lane % WARP_LANES] = address->number;
        site->is_known &= address->certainty != UNKNOWN && address->region == site->address.region &&
                          fingerprint_is_constant((uint64_t)address->number) &&
                          !(address->marks & (MARK_DATA | MARK_OPAQUE | MARK_GUESS));
        const uint64_t step = address->fingerprint - site->address.fingerprint;
        if (site->requests->len == 1 && !fingerprint_is_constant(step)) site->advice.sizes |= address->sizes;
        site->advice.other_axis_fits |= step == (uint64_t)instruction->bytes && lane >= machine->ids[0] + 2U;
    }
    site->has_unit_step = site->advice.other_axis_fits;
}

static Site *site_new(const Execution *execution, const AccessEvent *access, const uint64_t groups[2]) {
    const Machine *machine = execution->machine;
    const Instruction *instruction = access->instruction;
    const Scalar address = machine_first(machine, *access->address);
    Site *site = g_new(Site, 1);
    *site = (Site){
        .advice = {.access = execution_describe(execution, instruction, machine->ids[0], amount_of(address)),
                   .buffer = access->area->buffer,
                   .function = machine->frame->function},
        .requests = g_array_new(false, false, sizeof(WarpRequest)),
        .address = address,
        .groups = {groups[0], groups[1]},
        .is_shared = access->area->is_shared,
        .is_known = !instruction->is_forked && instruction->kind != ACCESS_ATOMIC};
    for (size_t i = 0; i < MAX_NESTED_LOOPS; i++) site->nest[i] = instruction->nest[i].loop;
    gather_requests(site, machine, access);
    return site;
}

static void on_access(void *state, const Event *event) {
    const Traffic *traffic = state;
    const Machine *machine = traffic->execution->machine;
    const AccessEvent *access = event->access;
    const Instruction *instruction = access->instruction;
    if (!access->area || access->area->buffer.space == SPACE_CONSTANT || instruction->block ||
        !instruction->place.node || !is_plain(instruction))
        return;
    const Scalar address = machine_first(machine, *access->address);
    const uint64_t groups[] = {group_of(access, machine->ids[0], false),
                               group_of(access, machine->ids[0], true)};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        g_hash_table_add(traffic->touched, touch_key(groups[i], address.number));
    for (const LoopRound *in = instruction->nest; in < instruction->nest + MAX_NESTED_LOOPS && in->loop; in++)
        note_rounds(traffic, in->loop, in->round);

    void *key = hash_key(hash_mix(place_hash(instruction->place), instruction->kind));
    Site *site = g_hash_table_lookup(traffic->by_place, key);
    if (!site) {
        g_ptr_array_add(traffic->sites, site = site_new(traffic->execution, access, groups));
        g_hash_table_insert(traffic->by_place, key, site);
    }
    const uint64_t step = address.fingerprint - site->address.fingerprint;
    site->has_unit_step |= step && fingerprint_is_constant(step);
}

static void on_skip(void *traffic, const Event *event) {
    const Skip *skip = event->skip;
    note_rounds(traffic, skip->loop, skip->is_assumed ? ASSUMED_ROUNDS : skip->last);
}

Traffic *traffic_listen(Execution *execution) {
    Traffic *traffic = g_new(Traffic, 1);
    *traffic = (Traffic){execution, g_hash_table_new(NULL, NULL), g_ptr_array_new_with_free_func(site_free),
                         g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
    execution_listen(execution, EVENT_ACCESS, on_access, traffic);
    execution_listen(execution, EVENT_SKIP, on_skip, traffic);
    return traffic;
}

static double rounds_of(const Traffic *traffic, const Site *site) {
    double rounds = 1;
    for (size_t i = 0; i < MAX_NESTED_LOOPS && site->nest[i]; i++)
        rounds *= (double)MAX(GPOINTER_TO_SIZE(g_hash_table_lookup(traffic->rounds, site->nest[i])), 1);
    return rounds;
}

// The bytes in a row that the first lane touches around the site's own, as a power of two.
static int64_t joined_bytes(const Traffic *traffic, const Site *site) {
    const int64_t bytes = site->advice.access.bytes;
    const bool is_short =
        GPOINTER_TO_SIZE(g_hash_table_lookup(traffic->rounds, site->nest[0])) <= UNROLLED_ROUNDS;
    int64_t run = bytes;
    for (int64_t step = -bytes; step <= bytes; step += 2 * bytes)
        for (int64_t offset = site->address.number + step;
             run < WIDEST_REQUEST &&
             g_hash_table_contains(traffic->touched, touch_key(site->groups[is_short], offset));
             offset += step)
            run += bytes;
    return (int64_t)1 << (g_bit_storage((gulong)run) - 1);
}

static RequestCost cost_of(const Site *site, WarpRequest request, int64_t bytes) {
    // Shared memory is read in vectors only where every lane's is aligned.
    for (int lane = 0; site->is_shared && lane < WARP_LANES; lane++)
        while (request.lanes >> lane & 1 && bytes > request.bytes &&
               (request.offsets[lane] - site->address.number) % bytes)
            bytes /= 2;
    request.bytes = bytes;
    return site->is_shared ? request_passes(&request) : request_sectors(&request);
}

static bool is_wasteful(RequestCost cost) {
    return cost.taken >= WASTE_FACTOR * cost.needed;
}

static void weigh(const Traffic *traffic, Site *site) {
    const double weight = rounds_of(traffic, site);
    const int64_t bytes = site->advice.access.bytes;
    if (!site->is_known) {
        site->taken = weight * site->requests->len * (site->is_shared ? 1 : SECTORS_IN_PASS);
        return;
    }
    const int64_t joined = joined_bytes(traffic, site);
    // A struct's copy is one access, made here member by member.
    const bool is_copy = site->advice.access.place.node->kind == IR_COPY;
    RequestCost total = {0};
    for (guint i = 0; i < site->requests->len; i++) {
        WarpRequest request = g_array_index(site->requests, WarpRequest, i);
        const RequestCost cost = cost_of(site, request, joined);
        total.taken += cost.taken;
        total.needed += cost.needed;
        if (site->advice.request.lanes || !is_wasteful(cost)) continue;
        if (is_copy) request.bytes = joined;
        site->advice.request = request;
        site->advice.cost = cost_of(site, request, request.bytes);
    }
    const double share = weight * (is_copy ? 1 : (double)bytes / (double)joined);
    site->taken = share * (double)total.taken;
    // A stride that only the caller knows is as likely to be 1.
    if (is_wasteful(total) && is_wasteful(site->advice.cost) && (!site->advice.sizes || site->has_unit_step))
        site->wasted = share * (double)(total.taken - total.needed);
}

static double in_passes(const Site *site, double units) {
    return site->is_shared ? units : units / SECTORS_IN_PASS;
}

static int worst_first(const void *a, const void *b) {
    const Site *left = *(const Site *const *)a;
    const Site *right = *(const Site *const *)b;
    const double difference = in_passes(right, right->wasted) - in_passes(left, left->wasted);
    return (difference > 0) - (difference < 0);
}

static void advise_on_grid(const Traffic *traffic, GArray *advice) {
    const LaunchFact *launch = traffic->execution->trial.fact;
    if (!launch->place.node || launch->from_device || !launch->is_as_written ||
        !amounts_are_exact(launch->grid) || amounts_product(launch->grid) > FEW_BLOCKS)
        return;
    double most = 0;
    for (guint i = 0; i < traffic->sites->len; i++) {
        const Site *site = traffic->sites->pdata[i];
        // Only work on data that goes on from round to round can be shared out.
        if (!site->is_shared && site->has_unit_step && site->address.certainty == EXACT)
            most = MAX(most, rounds_of(traffic, site));
    }
    for (uint32_t i = 0; i < launch->argument_count; i++)
        if (launch->arguments[i].value.certainty == TRIED) return;
    if (most >= LONG_WORK)
        g_array_append_vals(
            advice,
            &(Advice){ADVICE_FEW_BLOCKS, launch->place, launch, .rounds = (int64_t)MIN(most, INT32_MAX)}, 1);
}

void traffic_finish(Traffic *traffic, GArray *advice) {
    const Trial *trial = &traffic->execution->trial;
    double total = 0;
    for (guint i = 0; i < traffic->sites->len; i++) {
        Site *site = traffic->sites->pdata[i];
        weigh(traffic, site);
        total += in_passes(site, site->taken);
    }
    g_ptr_array_sort(traffic->sites, worst_first);
    // A guess at a block with rows says little of which threads share a warp.
    const bool knows_warps = !trial->fact->block_is_guessed || !trial->profile->uses_thread_axis[1];
    for (guint i = 0; knows_warps && i < traffic->sites->len; i++) {
        const Site *site = traffic->sites->pdata[i];
        if (site->wasted * (double)amounts_product(trial->fact->grid) >= LEAST_WASTE &&
            LEAST_SHARE * in_passes(site, site->wasted) >= total)
            g_array_append_vals(advice,
                                &(Advice){site->is_shared ? ADVICE_BANKS : ADVICE_SECTORS,
                                          site->advice.access.place, trial->fact, .traffic = site->advice},
                                1);
    }
    advise_on_grid(traffic, advice);
    g_hash_table_unref(traffic->by_place);
    g_ptr_array_unref(traffic->sites);
    g_hash_table_unref(traffic->touched);
    g_hash_table_unref(traffic->rounds);
    g_free(traffic);
}
