#include "analyzer/device/execute/accesses.h"

#include "analyzer/device/execute/unseen.h"

// What one lane's access costs, in steps.
enum { ACCESS_STEPS = 6 };

// An instruction on its way through the buffers that its lanes point into.
typedef struct {
    Execution *execution;
    Instruction *instruction;
    const uint16_t *next, *end; // The lanes that are left.
    Area *area;
    AccessEvent event;
} Progress;

static Progress begin(Execution *execution, const IrNode *node, const IrType *type, int64_t bytes,
                      AccessKind kind, const Value *address) {
    Machine *machine = execution->machine;
    const Doubt *doubt = &machine->doubt;
    Instruction instruction = execution_here(execution, node);
    instruction.type = type;
    instruction.kind = kind;
    instruction.bytes = MAX(bytes, 1);
    instruction.is_spread = !machine_is_uniform(machine, address);
    const IrType *pointer = node->count ? node->children[0]->type : &IR_VOID;
    instruction.is_volatile =
        type->is_volatile || (pointer->kind == TYPE_POINTER && pointer->element->is_volatile);
    instruction.is_tally = doubt->data_branch && doubt->data_branch == doubt->warp_branch &&
                           node->kind == IR_UPDATE && node->op == OP_ADD &&
                           node->children[1]->kind == IR_INTEGER;
    g_array_append_val(execution->log, instruction);
    const uint32_t time = execution->log->len - 1;
    Instruction *logged = execution_instruction(execution, time);
    return (Progress){
        execution,
        logged,
        machine->ids,
        machine->ids + machine->count,
        NULL,
        {.time = time, .instruction = logged, .address = address, .touches = execution->touches}};
}

static void touch_words(Progress *progress, uint32_t lane, uint64_t address) {
    Execution *execution = progress->execution;
    Instruction *instruction = progress->instruction;
    const uint64_t start = address % 4;
    const uint64_t end = start + (uint64_t)MIN(instruction->bytes, MAX_FOLLOWED_BYTES);
    for (uint64_t at = 0; at < end; at += 4) {
        const uint8_t bytes = (uint8_t)((1U << (MIN(end, at + 4) - at)) - (1U << (MAX(start, at) - at)));
        const uint32_t id =
            storage_word(&execution->storage, progress->area, execution->block_number, address - start + at);
        execution->touches[progress->event.touch_count++] = (WordTouch){id, (uint16_t)lane, bytes, at == 0};
        if (instruction->kind == ACCESS_READ) continue;
        Word *word = &execution->storage.words[id];
        if (word->written_at != progress->event.time) word->just_written = 0;
        instruction->is_contended |= word->just_written & bytes;
        word->just_written |= bytes;
        word->written_at = progress->event.time;
    }
}

// Finds the words of each lane. What lies outside a shared array is another's, and isn't followed.
static void find_words(Progress *progress) {
    AccessEvent *event = &progress->event;
    Area *area = progress->area;
    const int64_t bytes = progress->instruction->bytes;
    const bool is_followed = !area->is_read_only && area->buffer.space != SPACE_CONSTANT &&
                             area->buffer.space != SPACE_DEVICE_HEAP;
    bool is_placed = bytes <= MAX_FOLLOWED_BYTES;
    for (uint32_t i = 0; i < event->lane_count; i++) {
        const Scalar *address = value_at(event->address, event->lanes[i]);
        const bool is_outside = area_excludes(area, address, bytes);
        event->outside_count += is_outside;
        is_placed &= fingerprint_is_constant(address->fingerprint) && address->certainty != UNKNOWN;
        if (is_followed && !(address->marks & MARK_OPAQUE) && !(is_outside && area->is_shared))
            touch_words(progress, event->lanes[i], address->fingerprint);
    }
    if (progress->instruction->kind == ACCESS_READ) return;
    area->written_at = event->time;
    area->written_clock = progress->execution->machine->memory->clock;
    if (is_placed || !area->is_shared) return;
    touch_unseen(progress->execution, area, UNSEEN_INDEX);
    area->forgotten_at = event->time;
}

// Moves on to the next lanes in a row that point into one buffer. False when there are none.
static bool advance(Progress *progress) {
    if (progress->next == progress->end) return false;
    Execution *execution = progress->execution;
    AccessEvent *event = &progress->event;
    const Scalar *first = value_at(event->address, *progress->next);
    event->lanes = progress->next;
    while (progress->next < progress->end &&
           value_at(event->address, *progress->next)->region == first->region)
        progress->next++;
    event->lane_count = (uint32_t)(progress->next - event->lanes);
    event->touch_count = event->outside_count = 0;
    event->region = memory_region(execution->machine->memory, first->region);
    const bool is_own =
        event->region && (event->region->space == SPACE_LOCAL || event->region->owner == execution->machine);
    event->area = progress->area =
        event->region && !is_own ? storage_area(&execution->storage, first->region) : NULL;
    execution->machine->steps += (int64_t)ACCESS_STEPS * event->lane_count;
    if (progress->area) find_words(progress);
    if (!event->region && progress->instruction->kind != ACCESS_READ && first->marks & MARK_OPAQUE)
        touch_unseen(execution, NULL, UNSEEN_INDEX);
    return true;
}

static void announce(const Progress *progress) {
    Samples *samples = progress->execution->trial.samples;
    if (samples) samples_note_access(samples, &progress->event);
    execution_emit(progress->execution,
                   &(Event){EVENT_ACCESS, progress->instruction->place.node, .access = &progress->event});
}

// With `is_known` false, the words are written but what they hold is open. Pointers are kept even so.
static void commit(const Progress *progress, bool is_known, unsigned marks) {
    const AccessEvent *event = &progress->event;
    const Instruction *instruction = progress->instruction;
    for (uint32_t i = 0; i < event->touch_count; i++) {
        const WordTouch touch = event->touches[i];
        Word *word = &progress->execution->storage.words[touch.word];
        word->written |= touch.bytes;
        word->value = *value_at(event->stored, touch.lane);
        word->value.marks |= marks;
        word->value_size =
            touch.is_first && (is_known || word->value.region) ? (uint8_t)instruction->bytes : 0;
        word->value_byte = (uint8_t)__builtin_ctz(touch.bytes);
        word->value_is_real = instruction->type->kind == TYPE_REAL;
    }
}

static bool holds_value(const Word *word, const Scalar *address, const IrType *type) {
    return word && word->value_size == type->size && word->value_byte == address->fingerprint % 4 &&
           word->value_is_real == (type->kind == TYPE_REAL);
}

static uint64_t content_fingerprint(const Area *area, const Scalar *address, uint32_t written_at) {
    return hash_mix(address->fingerprint, (uint64_t)area->region->id << 32 | written_at);
}

static void read_shared(const Progress *progress, const Word *word, const Scalar *address, Scalar *value) {
    const Area *area = progress->area;
    const bool is_held = holds_value(word, address, progress->instruction->type);
    if (is_held && word->written_at >= area->forgotten_at) {
        *value = word->value;
        return;
    }
    scalar_make_unknown(
        value, content_fingerprint(area, address, MAX(area->forgotten_at, word ? word->written_at : 0)),
        MARK_DATA | MARK_OPAQUE);
    // Skipped rounds that add to a value don't make it any better.
    if (is_held && area->forgotten_at == area->skipped_at &&
        execution_instruction(progress->execution, word->written_at)->place.node->kind == IR_UPDATE)
        value->suspicion = word->value.suspicion;
}

// Whether the load names a setting, such as a field of a table of parameters, and not an element.
static bool reads_setting(const Progress *progress) {
    const IrNode *node = progress->instruction->place.node;
    const IrKind address = node->kind == IR_LOAD ? node->children[0]->kind : IR_INDEX;
    return !progress->area->written_at &&
           (address == IR_FIELD ||
            (address == IR_VARIABLE && progress->area->buffer.space == SPACE_CONSTANT));
}

// Pointers and settings that the host stored are believed. Other contents are data, which any block may
// change.
static void read_global(const Progress *progress, const Word *word, const Scalar *address, bool is_setting,
                        Scalar *value) {
    const Area *area = progress->area;
    const IrType *type = progress->instruction->type;
    const uint32_t written_at = word ? word->written_at : 0;
    const Cell *cell = area->region->cell_count && !written_at && !area->has_skipped_writes
                           ? region_find(area->region, (int64_t)address->fingerprint, (uint32_t)type->size)
                           : NULL;
    if (written_at && holds_value(word, address, type) && word->value.region)
        *value = word->value;
    else if (cell && !cell->value.lanes && cell->is_real == (type->kind == TYPE_REAL) &&
             (cell->value.one.region || is_setting))
        *value = execution_import(progress->execution, cell->value.one);
    else
        scalar_make_unknown(value, content_fingerprint(area, address, written_at),
                            area->buffer.space == SPACE_CONSTANT && is_setting
                                ? 0
                                : MARK_DATA | (address->marks & MARK_OPAQUE));
}

// Nothing orders two blocks, so the second may well read a word before the first has written it.
static void read_sample(const Progress *progress, const Word *word, uint32_t lane, Scalar *value) {
    const Execution *execution = progress->execution;
    const Area *area = progress->area;
    const bool is_written =
        word && word->written_at &&
        execution_instruction(execution, word->written_at)->block == execution->block_number;
    Samples *samples = execution->trial.samples;
    if (!area->is_shared || area->buffer.id == samples->update.region)
        samples_read(samples, &progress->event, lane, !area->is_shared && !is_written, value);
}

static void read_values(const Progress *progress) {
    const AccessEvent *event = &progress->event;
    const WordTouch *touch = event->touches;
    const WordTouch *end = touch + event->touch_count;
    const bool is_setting = progress->area && reads_setting(progress);
    Value *loaded = event->loaded;
    for (uint32_t i = 0; i < event->lane_count; i++) {
        const uint32_t lane = event->lanes[i];
        const Scalar *address = value_at(event->address, lane);
        const Word *word =
            touch < end && touch->lane == lane ? &progress->execution->storage.words[touch->word] : NULL;
        while (touch < end && touch->lane == lane) touch++;
        Scalar *value = loaded->lanes ? &loaded->lanes[lane] : &loaded->one;
        if (!progress->area)
            scalar_make_unknown(value, hash_mix(address->fingerprint, event->region ? event->time + lane : 0),
                                MARK_DATA | (event->region ? MARK_OPAQUE : address->marks & MARK_OPAQUE));
        else if (progress->area->is_shared)
            read_shared(progress, word, address, value);
        else
            read_global(progress, word, address, is_setting && address->certainty == EXACT, value);
        if (progress->execution->trial.samples && progress->area) read_sample(progress, word, lane, value);
        if (loaded->lanes && value->marks & MARK_DATA) value->marks |= MARK_OWN_DATA;
    }
}

Value execute_load(Machine *machine, const IrNode *node, Value address, const IrType *type) {
    machine_use(machine, node, address, USE_AS_RESULT);
    Progress progress = begin(machine->context, node, type, type->size, ACCESS_READ, &address);
    Value result = progress.instruction->is_spread ? machine_temporary(machine) : (Value){0};
    // Of the readers of one address, two as far apart as can be stand for all.
    const uint16_t ends[] = {machine->ids[machine->count - 1], machine->ids[0]};
    if (!result.lanes) {
        progress.next = ends + (machine->count == 1);
        progress.end = ends + G_N_ELEMENTS(ends);
    }
    progress.event.result = progress.event.loaded = &result;
    while (advance(&progress)) {
        read_values(&progress);
        announce(&progress);
    }
    return result;
}

void execute_store(Machine *machine, const IrNode *node, Value address, const IrType *type, Value value) {
    const Region *first = memory_region(machine->memory, machine_first(machine, address).region);
    if (!first || first->space != SPACE_SHARED) machine_use(machine, node, value, USE_AS_RESULT);
    machine_use(machine, node, address, USE_AS_RESULT);
    Progress progress = begin(machine->context, node, type, type->size, ACCESS_WRITE, &address);
    progress.instruction->is_contended =
        machine->count > 1 &&
        scalar_same(value_at(&address, machine->ids[0]), value_at(&address, machine->ids[1]));
    progress.event.stored = &value;
    const Doubt *doubt = &machine->doubt;
    while (advance(&progress)) {
        announce(&progress);
        // A store that may not happen, or that races with others, leaves the value open.
        commit(&progress, !doubt->forked && !(progress.instruction->is_contended && value.lanes),
               doubt->guessed || doubt->on_data ? MARK_GUESS | MARK_CHOSEN : 0);
    }
}

static void touch_all(Progress *progress) {
    const bool writes = progress->instruction->kind != ACCESS_READ;
    const Value unknown =
        value_uniform(scalar_unknown(hash_mix(progress->event.time, 0), MARK_OPAQUE | MARK_DATA));
    progress->event.stored = writes ? &unknown : NULL;
    while (advance(progress)) {
        announce(progress);
        if (writes) commit(progress, false, 0);
    }
    progress->event.stored = NULL;
}

void execute_touch(Machine *machine, const IrNode *node, Value address, int64_t bytes, bool writes) {
    const IrType *type = node->kind == IR_COPY || node->kind == IR_ZERO ? node->operand_type : &IR_VOID;
    Progress progress =
        begin(machine->context, node, type, bytes, writes ? ACCESS_WRITE : ACCESS_READ, &address);
    touch_all(&progress);
}

void execute_transfer(Execution *execution, const IrNode *node, Value address, Transfer transfer) {
    const AccessKind write = transfer.reduces ? ACCESS_ATOMIC : ACCESS_WRITE;
    Progress progress =
        begin(execution, node, &IR_VOID, transfer.bytes, transfer.writes ? write : ACCESS_READ, &address);
    progress.instruction->alignment = (uint8_t)transfer.alignment;
    progress.instruction->flight = transfer.flight;
    progress.instruction->is_volatile = false;
    touch_all(&progress);
}

// What an atomic leaves in a word is as doubtful as what it found there.
static void carry_suspicions(const Progress *progress, const Value *from, Value *to) {
    const AccessEvent *event = &progress->event;
    for (uint32_t i = 0; progress->area && progress->area->is_shared && i < event->touch_count; i++) {
        const WordTouch touch = event->touches[i];
        const Word *word = &progress->execution->storage.words[touch.word];
        if (touch.is_first && (from || word->written))
            to->lanes[touch.lane].suspicion =
                from ? from->lanes[touch.lane].suspicion : word->value.suspicion;
    }
}

// Any thread may have changed the word since it was last seen.
static Value load_atomically(Progress *progress) {
    Machine *machine = progress->execution->machine;
    AccessEvent *event = &progress->event;
    Value result = progress->instruction->is_spread ? machine_temporary(machine) : (Value){0};
    result.one = scalar_unknown(hash_mix(event->time, 0), MARK_DATA | MARK_OPAQUE);
    for (uint32_t i = 0; result.lanes && i < machine->count; i++)
        result.lanes[machine->ids[i]] =
            scalar_unknown(hash_mix(event->time, value_at(event->address, machine->ids[i])->fingerprint),
                           MARK_DATA | MARK_OPAQUE);
    event->result = event->loaded = &result;
    while (advance(progress)) announce(progress);
    return result;
}

Value execute_atomic(Execution *execution, const IrNode *node, Value address, const IrType *type,
                     Atomic atomic) {
    Machine *machine = execution->machine;
    machine_use(machine, node, address, USE_AS_RESULT);
    const bool only_reads = atomic.operation == ATOMIC_LOAD;
    Progress progress =
        begin(execution, node, type, type->size, only_reads ? ACCESS_READ : ACCESS_ATOMIC, &address);
    progress.instruction->atomic = atomic;
    if (only_reads) return load_atomically(&progress);
    const bool overwrites = atomic.operation == ATOMIC_STORE || atomic.operation == ATOMIC_EXCHANGE;
    progress.instruction->only_signals = atomic.operation <= ATOMIC_BITS;
    Value result = machine_temporary(machine);
    Value stored = machine_temporary(machine);
    FOR_EACH_LANE(machine, lane) {
        result.lanes[lane] = scalar_unknown(hash_mix(progress.event.time, lane), MARK_DATA | MARK_OPAQUE);
        stored.lanes[lane] = scalar_unknown(
            hash_mix(progress.event.time, value_at(&address, lane)->fingerprint), MARK_DATA | MARK_OPAQUE);
    }
    progress.event.stored = &stored;
    progress.event.result = &result;
    progress.event.loaded = overwrites ? NULL : &result;
    while (advance(&progress)) {
        if (!overwrites) carry_suspicions(&progress, NULL, &result);
        announce(&progress);
        carry_suspicions(&progress, &result, &stored);
        commit(&progress, true, 0);
    }
    return result;
}
