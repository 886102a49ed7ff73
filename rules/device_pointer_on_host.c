// Host code dereferences device memory.
#include "rules/support/families.h"

void check_device_pointer_on_host(Report *report) {
    FOR_EACH_FACT(BufferUse, use, report->facts->uses) {
        const Buffer *buffer = &use->buffer;
        const bool is_by_host =
            use->actor.kind == ACTOR_HOST || (use->actor.kind == ACTOR_CALL && !use->actor.model->is_runtime);
        if (!is_by_host || !space_is_device(buffer->space) || misuses_symbol(use)) continue;
        Finding *finding =
            report_at(report, SEVERITY_ERROR, place_range(use->actor.place), "%s %s %s, which is %s",
                      say_actor(report, &use->actor), use->writes ? "writes" : "reads",
                      say_buffer(report, buffer), say_memory(buffer->space));
        relate_origin(report, finding, buffer);
        relate_callers(finding, use->actor.place);
        const bool is_thrust = use->actor.call && g_str_has_prefix(use->actor.call, "thrust::");
        finding_help(
            finding,
            is_thrust
                ? "pass thrust::device first, or wrap the pointers in thrust::device_ptr"
                : "work on a host copy and move it with cudaMemcpy, or allocate with cudaMallocManaged");
        witness_set_text(finding, "memory", memory_space_name(buffer->space));
        witness_set_amount(finding, "allocated_bytes", buffer->size);
        witness_set_amount(finding, "offset", use->offset);
        witness_set_amount(finding, "bytes", use->bytes);
        witness_set(finding, "writes", json_boolean(use->writes));
    }
}
