// Overruns, which several rules share out between them by their likeliest cause.
#include "rules/support/families.h"

#include <string.h>

void describe_dynamic_overrun(Report *report, Finding *finding, const Hazard *hazard) {
    const Access *access = &hazard->first;
    finding_relate(finding, place_range(access->place), "%s %s %s here",
                   say_thread(report, hazard->launch, access, false), say_verb(access->kind),
                   say_element(report, access, &hazard->buffer));
    relate_origin(report, finding, &hazard->buffer);
    relate_callers(finding, hazard->launch->place);
    witness_set_hazard(report, finding, hazard);
    witness_set(finding, "access", access_json(access, &hazard->buffer));
    witness_set_number(finding, "needed_bytes", MAX(hazard->needed_bytes, access->bytes));
}

const char *say_needed_bytes(Report *report, const Hazard *hazard, bool *is_certain) {
    const LaunchFact *launch = hazard->launch;
    const IrNode *block = launch->place.node->children[LAUNCH_BLOCK];
    const IrType *type = hazard->first.type;
    const bool is_whole = type->size && hazard->needed_bytes % type->size == 0;
    const int64_t count = is_whole ? hazard->needed_bytes / type->size : hazard->needed_bytes;
    const char *unit = is_whole ? say(report, " * sizeof(%s)", type->name) : "";
    const char *threads =
        count == amounts_product(launch->block) && block->is_number ? say_source(report, block) : NULL;
    const bool is_simple = threads && !threads[strspn(threads, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")];
    // In a helper or a loop, the launch may be reached again with other sizes or types.
    *is_certain = hazard->needed_is_exact &&
                  hazard->needed_bytes <= DEFAULT_SHARED_BYTES - launch->static_shared_bytes &&
                  !launch->place.node->in_macro &&
                  !(launch->kernel->is_instantiation && launch->place.callers[0]) && !strchr(unit, ':') &&
                  (is_simple || (!launch->place.callers[0] && !launch->is_repeated && !hazard->sizes &&
                                 !launch->assumptions.count));
    if (is_simple) return say(report, "%s%s", threads, unit);
    return is_whole && count == 1 ? say(report, "sizeof(%s)", type->name)
                                  : say(report, "%" PRId64 "%s", count, unit);
}

bool blames_allocation(const Hazard *hazard) {
    const int64_t size = hazard->buffer.size.number;
    const int64_t element = MAX(hazard->first.bytes, 1);
    if (!hazard->buffer.provenance.allocator || hazard->buffer.size.certainty == UNKNOWN || size <= 0 ||
        hazard->first.offset.number < 0 || hazard->buffer.space == SPACE_DEVICE_HEAP)
        return false;
    // Less than one block too far is what a missing guard does.
    const bool is_far =
        hazard->needed_bytes - size > saturating_product(amounts_product(hazard->launch->block), element) &&
        hazard->needed_bytes / 2 >= size;
    return size % element != 0 ||
           (element > 1 && saturating_product(size, element) == hazard->needed_bytes) ||
           (is_far && hazard->needed_bytes / 64 < size);
}
