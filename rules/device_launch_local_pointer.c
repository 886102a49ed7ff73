// A child kernel is given a pointer to its parent's local or shared memory.
#include "rules/support/report.h"

void check_device_launch_local_pointer(Report *report) {
    FOR_EACH_HAZARD(report, hazard, HAZARD_PRIVATE_POINTER) {
        const Buffer *buffer = &hazard->buffer;
        Finding *finding =
            report_at(report, SEVERITY_ERROR, place_range(hazard->place),
                      "child kernel '%s' is given a pointer to %s, which is in its parent's %s",
                      hazard->child->kernel->name, say_buffer(report, buffer), say_memory(buffer->space));
        relate_origin(report, finding, buffer);
        relate_callers(finding, hazard->place);
        finding_help(finding, "put the data in global memory, or pass it by value");
        witness_set(finding, "launch", launch_json(report->facts, hazard->child));
        witness_set(finding, "parent", launch_json(report->facts, hazard->launch));
        witness_set_text(finding, "memory", memory_space_name(buffer->space));
        const IrType *type = buffer->provenance.variable ? buffer->provenance.variable->type : NULL;
        while (type && type->kind == TYPE_ARRAY) type = type->element;
        witness_set_element(finding, type);
        witness_set_amount(finding, "bytes", buffer->size);
    }
}
