// Host variables in device code, inside a launch or not.
#include "rules/support/families.h"

static const char *declaration_of(const IrHostUse *use) {
    if (!use->variable) return "undeclared";
    if (use->is_undeclared) return "local";
    const IrType *type = use->variable->type;
    while (type->kind == TYPE_ARRAY && !type->is_const) type = type->element;
    return type->is_const ? "const" : "mutable";
}

static const char *problem_of(const IrHostUse *use) {
    if (!use->variable) return "not declared";
    if (use->is_undeclared) return "a local variable of host code";
    if (use->by_address) return "a host constant, which has no address on the device";
    return use->variable->type->kind == TYPE_ARRAY ? "a host array" : "a host variable";
}

static void report_use(Report *report, const IrHostUse *use, const IrFunction *function) {
    static const char *const POSITIONS[] = {NULL, "grid", "block", "shared", "stream", "argument"};
    Finding *finding =
        use->in_launch
            ? report_at(report, SEVERITY_ERROR, use->range, "this launch runs on the device, but '%s' is %s",
                        use->name, problem_of(use))
            : report_at(report, SEVERITY_ERROR, use->range, "'%s' runs on the device, but '%s' is %s",
                        function->name, use->name, problem_of(use));
    if (use->variable)
        finding_relate(finding, use->variable->range, "the host declares '%s' here", use->name);
    if (use->by_address)
        finding_help(finding, "copy '%s' to a local variable first, or declare it __device__", use->name);
    else if (use->is_undeclared)
        finding_help(finding, "pass '%s' to '%s' as an argument", use->name, function->name);
    else
        finding_help(
            finding,
            "pass '%s' to '%s' as an argument, or declare it __constant__ and set it with cudaMemcpyToSymbol",
            use->name, function->name);
    witness_set_text(finding, "name", use->name);
    const IrType *type = use->variable ? use->variable->type : &IR_INT;
    witness_set(finding, "array", json_boolean(type->kind == TYPE_ARRAY));
    while (type->kind == TYPE_ARRAY) type = type->element;
    witness_set_text(finding, "type", type->name);
    witness_set_text(finding, "declaration", declaration_of(use));
    witness_set_text(finding, "use", use->by_address ? "address" : "value");
    if (use->in_launch) witness_set_text(finding, "position", POSITIONS[use->position]);
}

void report_host_variables(Report *report, bool in_launch) {
    FOR_EACH_FACT(HostVariableUse, found, report->facts->host_variables)
    if (found->use.in_launch == in_launch) report_use(report, &found->use, found->function);
}
