#include "analyzer/device/execute/samples.h"

#include "analyzer/eval/operators.h"
#include "analyzer/ir/query.h"

// So that several elements lie between 0 and 1, where tests of reals often look.
static const double REAL_STEP = 0.01;

void samples_begin_run(Samples *samples) {
    for (SampleBuffer *sample = samples->at; sample < samples->at + samples->count; sample++)
        sample->fill.count = sample->picked_by = sample->read_at = 0;
    samples->test_count = samples->reached_at = 0;
    samples->index_bits = samples->guard_bits = samples->atomic_bits = samples->atomic_guard_bits = 0;
    samples->is_ranked = false;
}

SampleBuffer *samples_latest(Samples *samples, uint32_t bits) {
    SampleBuffer *latest = NULL;
    for (SampleBuffer *sample = samples->at; sample < samples->at + samples->count; sample++)
        if (sample->fill.bit & bits && (!latest || sample->read_at > latest->read_at)) latest = sample;
    return latest;
}

uint32_t samples_updated_bit(const Samples *samples) {
    for (const SampleBuffer *sample = samples->at; sample < samples->at + samples->count; sample++)
        if (sample->fill.buffer.id == samples->update.region) return sample->fill.bit;
    return 0;
}

// A buffer starts with the data that is least to blame: sorted, and no two elements equal.
static SampleBuffer *sample_of(Samples *samples, const AccessEvent *access) {
    const Area *area = access->area;
    for (SampleBuffer *sample = samples->at; sample < samples->at + samples->count; sample++)
        if (sample->fill.buffer.id == area->buffer.id) return sample;
    if (samples->count == MAX_SAMPLES) return NULL;
    const Instruction *instruction = access->instruction;
    const IrNode *node = instruction->place.node;
    DataFill fill = {.buffer = area->buffer,
                     .name = node->count ? ir_name_of(node->children[node->kind == IR_COPY]) : NULL,
                     .type = instruction->type,
                     .step = 1,
                     .bit = 1U << (FIRST_SAMPLE_BIT + samples->count)};
    if (fill.type->kind == TYPE_REAL) fill.first = fill.step = REAL_STEP;
    if (fill.type->kind == TYPE_BOOL) {
        fill.first = 1;
        fill.step = 0;
    }
    if (area->buffer.id == samples->update.region) fill.first = fill.step = 0;
    SampleBuffer *sample = &samples->at[samples->count++];
    sample->fill = fill;
    sample->is_from_outside = area->region->contents == CONTENTS_FROM_OUTSIDE;
    return sample;
}

static bool has_number(const IrType *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_REAL && !type->library && type->size <= IR_LONG.size;
}

// The host's own numbers, if it is known to have set every element.
static const Cell *cell_of_known_table(const Area *area, const Scalar *address, const IrType *type) {
    const Region *region = area->region;
    if (!amount_is(area->buffer.size, region->cell_count * type->size)) return NULL;
    const Cell *cell = region_find(region, address->number, (uint32_t)type->size);
    return cell && !cell->value.lanes && cell->value.one.certainty == EXACT ? cell : NULL;
}

static Scalar element_of(const DataFill *fill, int64_t element) {
    const double number = fill->first + fill->step * (double)element;
    if (fill->type->kind == TYPE_REAL) return scalar_real(fill->type->size == 4 ? (float)number : number);
    if (fill->type->kind == TYPE_BOOL) return scalar_exact(number != 0);
    const Scalar whole = scalar_exact((int64_t)CLAMP(number, -0x1p62, 0x1p62));
    return scalar_exact(scalar_unary(OP_CONVERT, &IR_LONG, fill->type, &whole).number);
}

// Of the element as the source counts it, which may be a struct around the number that is read.
static int64_t subscript_bytes(const Instruction *read) {
    const IrNode *node = read->place.node;
    const IrNode *address = node->count ? node->children[node->kind == IR_COPY] : node;
    while (address->kind == IR_FIELD) address = address->children[0];
    return address->kind == IR_INDEX && address->number > read->bytes ? address->number : read->bytes;
}

void samples_read(Samples *samples, const AccessEvent *access, uint32_t lane, bool is_as_at_start,
                  Scalar *value) {
    const IrType *type = access->instruction->type;
    const bool is_data = value->marks & MARK_DATA || access->area->is_shared;
    SampleBuffer *sample = has_number(type) && is_data ? sample_of(samples, access) : NULL;
    if (!sample) return;
    DataFill *fill = &sample->fill;
    const Scalar *address = value_at(access->address, lane);
    if (is_as_at_start && type->kind == fill->type->kind && type->size == fill->type->size &&
        address->certainty != UNKNOWN && address->number >= 0) {
        const int64_t element = address->number / type->size;
        sample->elements[lane] = address->number / subscript_bytes(access->instruction);
        const Cell *cell = fill->buffer.id == samples->update.region
                               ? NULL
                               : cell_of_known_table(access->area, address, type);
        *value = cell ? scalar_exact(cell->value.one.number) : element_of(fill, element);
        value->marks = MARK_DATA;
        if (!cell) fill->count = MAX(fill->count, element + 1);
    }
    value->sizes |= fill->bit;
    sample->picked_by |= (address->sizes | access->instruction->sizes) & SAMPLE_BITS;
    sample->read_at = access->time;
}

// One lane's element stands for all, where they all read the same.
static void share_element(Samples *samples, const AccessEvent *access) {
    for (SampleBuffer *sample = samples->at; sample < samples->at + samples->count; sample++) {
        const int64_t element = sample->elements[access->lanes[0]];
        for (uint32_t lane = 0; sample->read_at == access->time && lane < MAX_BLOCK_THREADS; lane++)
            sample->elements[lane] = element;
    }
}

void samples_note_access(Samples *samples, const AccessEvent *access) {
    const Instruction *instruction = access->instruction;
    if (instruction->kind == ACCESS_READ && !instruction->is_spread) share_element(samples, access);
    if (instruction->kind == ACCESS_READ && !samples->update.rival) return;
    const uint32_t index_bits = value_at(access->address, access->lanes[0])->sizes & SAMPLE_BITS;
    if (instruction->kind == ACCESS_ATOMIC && index_bits) {
        samples->atomic_bits |= index_bits;
        samples->atomic_guard_bits |= instruction->sizes & SAMPLE_BITS;
    }
    if (instruction->place.node != samples->update.node) return;
    if (!samples->reached_at) samples->reached_at = access->time;
    samples->index_bits |= index_bits;
    samples->guard_bits |= instruction->sizes & SAMPLE_BITS;
}

static double number_of(const Scalar *scalar, const IrType *type) {
    return type->kind == TYPE_REAL ? scalar_as_real(*scalar) : (double)scalar->number;
}

static SampleTest *test_at(Samples *samples, const IrNode *node) {
    for (SampleTest *test = samples->tests; test < samples->tests + samples->test_count; test++)
        if (test->node == node) return test;
    if (samples->test_count == MAX_SAMPLE_TESTS) return NULL;
    samples->tests[samples->test_count] = (SampleTest){.node = node};
    return &samples->tests[samples->test_count++];
}

static void count_outcomes(SampleTest *test, const Machine *machine, const Value *elements,
                           const Value *others) {
    const IrType *type = test->node->operand_type;
    FOR_EACH_LANE(machine, lane) {
        const Scalar *element = value_at(elements, lane);
        const Scalar *other = value_at(others, lane);
        if (element->certainty == UNKNOWN || other->certainty == UNKNOWN) continue;
        const double excess = number_of(element, type) - number_of(other, type);
        if (!test->outcomes[false] && !test->outcomes[true]) {
            test->least = test->most = excess;
            test->other = number_of(other, type);
        }
        test->least = MIN(test->least, excess);
        test->most = MAX(test->most, excess);
        const int order = (excess > 0) - (excess < 0);
        test->outcomes[comparison_holds(test->node->op, test->is_left ? order : -order)]++;
    }
}

void samples_note_comparison(Samples *samples, const Machine *machine, const IrNode *node, const Value *left,
                             const Value *right, uint32_t time) {
    const Scalar sides[] = {machine_first(machine, *left), machine_first(machine, *right)};
    const uint32_t updated = samples_updated_bit(samples);
    if ((sides[0].sizes | sides[1].sizes) & updated) {
        const bool offer_is_left = !(sides[0].sizes & updated);
        samples->is_ranked |= node->op < OP_EQUAL && ((offer_is_left ? left : right)->lanes ||
                                                      sides[!offer_is_left].marks & (MARK_DATA | MARK_BLOCK));
        return;
    }
    // Moving a buffer's values does nothing to a comparison of two of them.
    SampleBuffer *sample = samples_latest(samples, sides[0].sizes ^ sides[1].sizes);
    SampleTest *test = sample ? test_at(samples, node) : NULL;
    if (!test) return;
    if (!test->sample) {
        test->sample = sample;
        test->is_left = sides[0].sizes & sample->fill.bit;
        test->first_met_at = time;
    }
    count_outcomes(test, machine, test->is_left ? left : right, test->is_left ? right : left);
}
