// A block's loads, stores and atomics in shared and global memory.
#include "analyzer/device/run.h"

#include <string.h>

// What one lane's access costs, in steps, and the most bytes of it that are followed word by word.
enum { ACCESS_STEPS = 6, MAX_FOLLOWED_BYTES = 64 };

static uint32_t begin_event(Run *run, const IrNode *node, const IrType *type, int64_t bytes,
                            AccessKind kind) {
    Machine *machine = run->machine;
    const Doubt *doubt = &machine->doubt;
    Event event = {.place = machine_place(machine, node),
                   .type = type,
                   .kind = kind,
                   .epoch = run->epoch,
                   .bytes = MAX(bytes, 1),
                   .round = machine_round(machine),
                   .sizes = doubt->control_sizes,
                   .block = run->block_number,
                   .may_be_few = doubt->may_be_few,
                   .is_on_data = doubt->on_data,
                   .is_tally = doubt->data_branch && doubt->data_branch == doubt->warp_branch &&
                               node->kind == IR_UPDATE && node->op == OP_ADD &&
                               node->children[1]->kind == IR_INTEGER};
    size_t depth = 0;
    for (const Frame *frame = machine->frame; frame; frame = frame->caller) {
        for (const Enclosing *loop = frame->enclosing; loop && depth < MAX_NESTED_LOOPS; loop = loop->outer) {
            event.nest[depth].loop = loop->node;
            event.nest[depth].round = loop->round;
            depth += loop->round > 0;
        }
    }
    g_array_append_val(run->events, event);
    machine->steps += (int64_t)ACCESS_STEPS * machine->count;
    note_lanes_working(run);
    return run->events->len - 1;
}

// An index that comes from data may be any element from its base up to the next base that other lanes use.
// Where each lane has a base of its own, as in `slots[threadIdx.x * 4 + data]`, it stays in its own part.
static bool find_scatter(const Machine *machine, const Value *address, Scatter *scatter) {
    const Scalar *first = value_at(address, machine->ids[0]);
    if (first->certainty != UNKNOWN || !(first->marks & MARK_DATA) || first->number < 0) return false;
    *scatter = (Scatter){.touch.lane = machine->ids[0], .start = first->number, .end = INT64_MAX};
    FOR_EACH_LANE(machine, lane) {
        const int64_t base = value_at(address, lane)->number;
        if (base == scatter->start) scatter->touch.lane = (uint16_t)lane;
        if (base > scatter->start) scatter->end = MIN(scatter->end, base);
    }
    return scatter->touch.lane != machine->ids[0] || (machine->count == 1 && scatter->start == 0);
}

static void note_write(Run *run, View *view, uint32_t event, const Scalar *address) {
    view->written_at = event;
    view->written_clock = run->host->memory->clock;
    if (fingerprint_is_constant(address->fingerprint) && address->certainty != UNKNOWN) return;
    view->may_be_written = true;
    view->forgotten_at = event;
}

// Checks and records one lane's access. Returns its first word, if that is followed.
static Word *access_lane(Run *run, uint32_t index, uint32_t lane, const Scalar *address,
                         const Scalar *stored) {
    Event *event = run_event(run, index);
    const Region *region = memory_region(run->host->memory, address->region);
    if (!region && event->kind != ACCESS_READ && address->marks & MARK_OPAQUE && !run->has_unseen_writes)
        run_escape_shared(run);
    if (!region || region->space == SPACE_LOCAL || region->owner == run->machine) return NULL;
    View *view = run_view(run, address->region);
    event->region = address->region;
    const bool is_inside = check_bounds(run, view, event, lane, address);
    if (!view->is_shared) note_footprint(run, view, event, lane, address);
    if (event->kind != ACCESS_READ) note_write(run, view, index, address);
    if (event->bytes > MAX_FOLLOWED_BYTES) view->may_be_written |= event->kind != ACCESS_READ;
    if (!is_inside || view->is_read_only || address->marks & MARK_OPAQUE || region->space == SPACE_CONSTANT ||
        region->space == SPACE_DEVICE_HEAP)
        return NULL;

    // Backwards, so that the first word is the last to be found, and no later one moves it.
    const uint64_t start = address->fingerprint % 4;
    const uint64_t end = start + (uint64_t)MIN(event->bytes, MAX_FOLLOWED_BYTES);
    Word *word = NULL;
    for (uint64_t at = (end + 3) / 4 * 4; at > 0;) {
        at -= 4;
        const unsigned from = (unsigned)(MAX(start, at) - at);
        const unsigned to = (unsigned)(MIN(end, at + 4) - at);
        word = run_word(run, view, address->fingerprint - start + at, true);
        note_touch(run, view, word, (Touch){index, (uint16_t)lane, (uint8_t)((1U << to) - (1U << from))},
                   address, stored);
        if (!stored) continue;
        word->value = *stored;
        word->value_size = at ? 0 : (uint8_t)event->bytes;
        word->value_byte = (uint8_t)start;
        word->value_is_real = event->type->kind == TYPE_REAL;
    }
    return word;
}

static uint16_t suspect_uninitialized(Run *run, const View *view, uint32_t index, uint32_t lane,
                                      const Scalar *address) {
    const Doubt *doubt = &run->machine->doubt;
    const Event *event = run_event(run, index);
    if (view->may_be_written || run->has_unseen_writes || address->certainty == UNKNOWN ||
        !fingerprint_is_constant(address->fingerprint) || address->marks & MARK_GUESS ||
        (doubt->may_be_few &&
         (doubt->forked ||
          (doubt->limiting_sizes && (event->place.node->kind != IR_UPDATE || event->round > 1)))) ||
        (doubt->guessed && event->round > 1) || run->machine->suspicions->len > 4 * MAX_BLOCK_THREADS)
        return 0;
    // With a block of another shape, the threads that fill the array might have covered this too.
    const bool grows_with_block = view->buffer.size.sizes & run->block_sizes & ~GUESSED_SIZE;
    run->reads_unwritten = true;
    if (run->block_sizes && !grows_with_block && view->written_at && event->place.node->kind != IR_UPDATE &&
        event->kind != ACCESS_ATOMIC)
        return 0;
    Hazard *hazard = g_new(Hazard, 1);
    *hazard = (Hazard){.kind = HAZARD_UNINITIALIZED,
                       .launch = run->fact,
                       .place = event->place,
                       .sizes = doubt->control_sizes,
                       .first = run_access(run, event, lane, amount_of(*address)),
                       .buffer = view->buffer};
    g_ptr_array_add(run->prepared, hazard);
    return machine_suspect(
        run->machine, (Suspicion){.kind = SUSPECT_UNINITIALIZED, .place = event->place, .detail = hazard});
}

static bool holds_value(const Word *word, const Scalar *address, const IrType *type) {
    return word && word->value_size == type->size && word->value_byte == address->fingerprint % 4 &&
           word->value_is_real == (type->kind == TYPE_REAL);
}

static Scalar shared_value(Run *run, const View *view, const Word *word, uint32_t event, uint32_t lane,
                           const Scalar *address) {
    const IrType *type = run_event(run, event)->type;
    if (holds_value(word, address, type) && word->write.event >= view->forgotten_at) return word->value;
    Scalar value = scalar_unknown(hash_mix(hash_mix(view->region->id, address->fingerprint),
                                           MAX(view->forgotten_at, word ? word->write.event : 0)),
                                  MARK_DATA | MARK_OPAQUE);
    // Skipped rounds that add to a value don't make it any better.
    if (holds_value(word, address, type) && view->forgotten_at == view->skipped_at &&
        run_event(run, word->write.event)->place.node->kind == IR_UPDATE)
        value.suspicion = word->value.suspicion;
    if (word && !(word->written >> address->fingerprint % 4 & 1))
        value.suspicion = suspect_uninitialized(run, view, event, lane, address);
    return value;
}

// Pointers and settings that the host stored are believed. Other contents are data, which any block may
// change.
static Scalar global_value(Run *run, const View *view, const Word *word, const IrNode *node,
                           const Scalar *address, const IrType *type) {
    const bool is_written = word && word->write.event;
    if (is_written && holds_value(word, address, type) && word->value.region) return word->value;
    const bool is_element = node->kind != IR_LOAD ||
                            (node->children[0]->kind != IR_FIELD && node->children[0]->kind != IR_VARIABLE) ||
                            address->certainty != EXACT;
    const bool is_setting = !is_element &&
                            (view->buffer.space == SPACE_CONSTANT || node->children[0]->kind == IR_FIELD) &&
                            !view->written_at;
    const Cell *cell = view->region->cell_count && !is_written
                           ? region_find(view->region, (int64_t)address->fingerprint, (uint32_t)type->size)
                           : NULL;
    if (cell && !cell->value.lanes && cell->is_real == (type->kind == TYPE_REAL) &&
        (cell->value.one.region || is_setting)) {
        Scalar value = symbols_value(run->host->symbols, cell->value.one);
        value.suspicion = 0;
        if (value.region && memory_region(run->host->memory, value.region)->space == SPACE_DEVICE_HEAP)
            run_view(run, value.region)->footprint.is_reached = true;
        return value;
    }
    const unsigned marks =
        view->buffer.space == SPACE_CONSTANT && is_setting ? 0 : MARK_DATA | (address->marks & MARK_OPAQUE);
    return scalar_unknown(
        hash_mix(hash_mix(view->region->id, address->fingerprint), is_written ? word->write.event : 0),
        marks);
}

static void note_scattered(Run *run, uint32_t event, const Value *address) {
    const Machine *machine = run->machine;
    const Region *region = memory_region(machine->memory, machine_first(machine, *address).region);
    Scatter scatter;
    if (!region || region->space != SPACE_SHARED || !find_scatter(machine, address, &scatter)) return;
    scatter.touch.event = event;
    run_view(run, region->id)->scattered[run_event(run, event)->kind != ACCESS_READ] = scatter;
}

static Scalar load_lane(Run *run, const IrNode *node, uint32_t event, uint32_t lane, const Scalar *address) {
    const Word *word = access_lane(run, event, lane, address, NULL);
    const Region *region = memory_region(run->host->memory, address->region);
    if (!region || region->space == SPACE_LOCAL || region->owner == run->machine)
        return scalar_unknown(hash_mix(address->fingerprint, region ? event + lane : 0),
                              MARK_DATA | (region ? MARK_OPAQUE : address->marks & MARK_OPAQUE));
    const View *view = run_view(run, address->region);
    return view->is_shared ? shared_value(run, view, word, event, lane, address)
                           : global_value(run, view, word, node, address, run_event(run, event)->type);
}

Value run_load(Machine *machine, const IrNode *node, Value address, const IrType *type) {
    Run *run = machine->context;
    const uint32_t event = begin_event(run, node, type, type->size, ACCESS_READ);
    machine_use(machine, node, address, USE_AS_RESULT);
    note_scattered(run, event, &address);
    if (machine_is_uniform(machine, &address)) {
        // Two readers, as far apart as can be, stand for all.
        const Scalar at = machine_first(machine, address);
        if (machine->count > 1) access_lane(run, event, machine->ids[machine->count - 1], &at, NULL);
        machine->steps -= (int64_t)ACCESS_STEPS * (machine->count - 1);
        return value_uniform(load_lane(run, node, event, machine->ids[0], &at));
    }
    const Value result = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) {
        result.lanes[lane] = load_lane(run, node, event, lane, &address.lanes[lane]);
        if (result.lanes[lane].marks & MARK_DATA) result.lanes[lane].marks |= MARK_OWN_DATA;
    }
    return result;
}

static void keep_pointer(Run *run, const Scalar *address, const Scalar *value) {
    const Region *region = memory_region(run->host->memory, address->region);
    if (!region || region->space == SPACE_SHARED || address->certainty == UNKNOWN) return;
    const StoredPointer stored = {address->region, (int64_t)address->fingerprint, *value};
    if (run->effects->pointers->len < MAX_BLOCK_THREADS) g_array_append_val(run->effects->pointers, stored);
}

void run_store(Machine *machine, const IrNode *node, Value address, const IrType *type, Value value) {
    Run *run = machine->context;
    const uint32_t event = begin_event(run, node, type, type->size, ACCESS_WRITE);
    const Region *first = memory_region(machine->memory, machine_first(machine, address).region);
    if (!first || first->space != SPACE_SHARED) machine_use(machine, node, value, USE_AS_RESULT);
    machine_use(machine, node, address, USE_AS_RESULT);
    note_scattered(run, event, &address);
    run_event(run, event)->is_contended =
        machine->count > 1 &&
        scalar_same(value_at(&address, machine->ids[0]), value_at(&address, machine->ids[1]));
    run_event(run, event)->is_spread = !machine_is_uniform(machine, &address);
    if (node->kind == IR_UPDATE) check_pigeonholes(run, event, &address);
    FOR_EACH_LANE(machine, lane) {
        const Scalar *stored = value_at(&value, lane);
        Word *word = access_lane(run, event, lane, value_at(&address, lane), stored);
        // A store that may not happen, or that races with others, leaves the value open.
        if (word && (machine->doubt.forked || (run_event(run, event)->is_contended && value.lanes)) &&
            !stored->region)
            word->value_size = 0;
        if (word && (machine->doubt.guessed || machine->doubt.on_data)) word->value.marks |= MARK_GUESS;
        if (stored->region && type->kind == TYPE_POINTER) keep_pointer(run, value_at(&address, lane), stored);
    }
}

void run_touch(Machine *machine, const IrNode *node, Value address, int64_t bytes, bool writes) {
    Run *run = machine->context;
    const uint32_t event =
        begin_event(run, node, node->kind == IR_COPY || node->kind == IR_ZERO ? node->operand_type : &IR_VOID,
                    bytes, writes ? ACCESS_WRITE : ACCESS_READ);
    const Scalar unknown = scalar_unknown(hash_mix(event, 0), MARK_OPAQUE | MARK_DATA);
    FOR_EACH_LANE(machine, lane) {
        Word *word = access_lane(run, event, lane, value_at(&address, lane), writes ? &unknown : NULL);
        if (word && writes) word->value_size = 0;
    }
}

Value run_atomic(Run *run, const IrNode *node, const Value *operands) {
    Machine *machine = run->machine;
    const IrType *pointer = node->count ? node->children[0]->type : &IR_VOID;
    if (pointer->kind != TYPE_POINTER) return machine_opaque(machine);
    const uint32_t event = begin_event(run, node, pointer->element, pointer->element->size, ACCESS_ATOMIC);
    const bool overwrites = strstr(node->function->name, "Exch");
    run_event(run, event)->is_exchange = overwrites;
    run_event(run, event)->is_comparison = strstr(node->function->name, "CAS");
    // A lock is taken by a call whose result is looked at.
    run->has_protocol |= run_event(run, event)->is_comparison || (overwrites && !node->is_discarded);
    const Region *first = memory_region(machine->memory, machine_first(machine, operands[0]).region);
    for (uint32_t i = 0; i < node->count; i++)
        if (i == 0 || !first || first->space != SPACE_SHARED)
            machine_use(machine, node, operands[i], USE_AS_RESULT);
    note_scattered(run, event, &operands[0]);
    const Value result = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) {
        const Scalar *address = value_at(&operands[0], lane);
        Scalar value = scalar_unknown(hash_mix(event, lane), MARK_DATA | MARK_OPAQUE);
        if (first && first->space == SPACE_SHARED && address->region == first->id && !overwrites) {
            const View *view = run_view(run, first->id);
            const Word *word = run_word(run, view, address->fingerprint - address->fingerprint % 4, false);
            value.suspicion = word && word->written ? word->value.suspicion
                                                    : suspect_uninitialized(run, view, event, lane, address);
        }
        result.lanes[lane] = value;
        value.fingerprint = hash_mix(event, address->fingerprint);
        access_lane(run, event, lane, address, &value);
    }
    return result;
}
