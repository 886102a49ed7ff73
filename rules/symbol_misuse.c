// Host code treats a __device__ or __constant__ variable as its own.
#include "rules/support/families.h"

static void advise_naming(Report *report, Finding *finding, const BufferUse *use) {
    const IrNode *argument = use->actor.place.node->children[use->actor.model->symbol - 1];
    const char *name = use->buffer.provenance.name;
    if (g_strcmp0(say_source(report, argument), say(report, "&%s", name)) == 0) {
        finding_help(finding, "write '%s' with no '&'", name);
        finding_fix(finding, argument->range, "%s", name);
    } else {
        finding_help(finding,
                     "name '%s' itself in this call, with no '&' or cast; a helper must take it by reference",
                     name);
    }
}

static void report_no_symbol(Report *report, const BufferUse *use) {
    const IrNode *origin = use->buffer.provenance.allocated.node;
    const bool is_string = origin && origin->kind == IR_STRING;
    const char *given = use->buffer.provenance.name ? say_buffer(report, &use->buffer) : "a pointer";
    Finding *finding = report_at(report, SEVERITY_ERROR, place_range(use->actor.place),
                                 "%s is given %s, but takes a __device__ or __constant__ variable",
                                 use->actor.call, is_string ? "a string" : given);
    relate_callers(finding, use->actor.place);
    finding_help(finding, is_string
                              ? "name the variable without quotes"
                              : "name such a variable here; for memory from cudaMalloc, use cudaMemcpy");
    witness_set_text(finding, "misuse", is_string ? "name-to-symbol-call" : "no-symbol");
    witness_set_text(finding, "call", use->actor.call);
}

// nvcc gives the host's stand-in for such a constant the same values.
static bool reads_own_copy(const BufferUse *use) {
    const IrVariable *variable = use->buffer.provenance.variable;
    const IrType *type = variable->type;
    while (type->kind == TYPE_ARRAY && !type->is_const) type = type->element;
    return use->actor.kind == ACTOR_HOST && !use->writes && type->is_const && variable->initializer;
}

void check_symbol_misuse(Report *report) {
    FOR_EACH_FACT(BufferUse, use, report->facts->uses) {
        if (use->is_no_symbol) report_no_symbol(report, use);
        if (use->is_no_symbol || !misuses_symbol(use) || reads_own_copy(use)) continue;
        const char *name = use->buffer.provenance.name;
        const SourceRange range = place_range(use->actor.place);
        const bool is_on_host =
            use->actor.kind == ACTOR_HOST || (use->actor.kind == ACTOR_CALL && !use->is_symbol_pointer);
        Finding *finding = NULL;
        if (use->is_symbol_pointer) {
            finding = report_at(report, SEVERITY_ERROR, range,
                                "%s is given a pointer to '%s', but takes the variable itself",
                                use->actor.call, name);
            advise_naming(report, finding, use);
        } else if (is_on_host) {
            finding = report_at(report, SEVERITY_ERROR, range, "the host %s '%s', which lives on the device",
                                use->writes ? "writes" : "reads", name);
            finding_help(finding, "use %s, or declare it __managed__",
                         use->writes ? "cudaMemcpyToSymbol" : "cudaMemcpyFromSymbol");
        } else {
            finding =
                report_at(report, SEVERITY_ERROR, range,
                          "%s is given the host's address for '%s', which isn't its address on the device",
                          say_actor(report, &use->actor), name);
            finding_help(finding, "get the address with cudaGetSymbolAddress, or %s",
                         use->actor.kind == ACTOR_KERNEL ? "name the variable in the kernel"
                                                         : "use cudaMemcpyToSymbol or cudaMemcpyFromSymbol");
        }
        relate_origin(report, finding, &use->buffer);
        relate_callers(finding, use->actor.place);
        const char *misuse = is_on_host ? "value-on-host" : "address-as-data";
        witness_set_text(finding, "misuse", use->is_symbol_pointer ? "address-to-symbol-call" : misuse);
        witness_set_text(finding, "memory", memory_space_name(use->buffer.space));
        witness_set_text(finding, "call", is_on_host ? NULL : actor_call_name(&use->actor));
        witness_set_amount(finding, "bytes", use->buffer.size);
    }
}
