// host-variable-in-device-code and host-variable-in-device-launch: nvcc itself rejects the use.
#include "driver/confirm/generator.h"

static const char code[] = R"cuda(
${declaration}

__global__ void child(Element value) {}
__device__ __noinline__ Element load(const Element *pointer) { return *pointer; }

__global__ void parent(Element *out, const Element *argument) {
#if CUDALINT_CONTROL
    Element value = *argument;
#else
    Element value = ${use};
#endif
    ${consumer}
}

int main() {
    ${local_declaration}
    parent<<<1, 1>>>(nullptr, nullptr);
}
)cuda";

static void declare(Program *program, const json_t *witness, bool array) {
    const char *declaration = "Element ${name}${extent} = {8};";
    if (witness_is(witness, "declaration", "constexpr"))
        declaration = "constexpr Element ${name}${extent} = {8};";
    else if (witness_is(witness, "declaration", "const") && (array || witness_is(witness, "use", "address")))
        declaration = "const Element ${name}${extent} = {8};";
    else if (witness_is(witness, "declaration", "const")) // Read by value, it is flagged for its initialiser.
        declaration = "const Element ${name} = atoi(\"8\");";

    bool local = witness_is(witness, "declaration", "local");
    bool global = !local && !witness_is(witness, "declaration", "undeclared");
    program_slot(program, "extent", array ? "[4]" : "");
    program_slot(program, "declaration", global ? declaration : "// Nothing here declares ${name}.");
    program_slot(program, "local_declaration", local ? declaration : "");
}

static void use_in_device_code(Program *program, const json_t *witness) {
    program->code = code;
    program->symptom = "nvcc rejects the use of the name in device code";
    program->control = "the kernel gets the value through an argument";

    // The prefix keeps the name apart from keywords and from the names in this program.
    program->rejected_name = g_strdup_printf("host_%.60s", witness_text(witness, "name", "variable"));
    g_strcanon(program->rejected_name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');
    program_slot(program, "name", program->rejected_name);

    bool array = witness_flag(witness, "array", false);
    const char *type = witness_text(witness, "type", "int");
    if (g_str_has_prefix(type, "const ")) type += sizeof "const";
    program_element(program, type, 0);
    declare(program, witness, array);
    const char *scalar_use = witness_is(witness, "use", "address") ? "load(&${name})" : "${name}";
    program_slot(program, "use", array ? "${name}[threadIdx.x]" : scalar_use);
    program_slot(program, "consumer", "*out = value;");
}

static void use_in_launch(Program *program, const json_t *witness) {
    static const char *const launches[][2] = {
        {"grid", "child<<<value, 1>>>(0);"},
        {"block", "child<<<1, value>>>(0);"},
        {"shared", "child<<<1, 1, value>>>(0);"},
        {"stream", "child<<<1, 1, 0, (cudaStream_t)(size_t)value>>>(0);"},
    };
    use_in_device_code(program, witness);
    program_uses_child_launches(program);
    program_slot(program, "consumer", "child<<<1, 1>>>(value);");
    for (size_t i = 0; i < G_N_ELEMENTS(launches); i++)
        if (witness_is(witness, "position", launches[i][0]))
            program_slot(program, "consumer", launches[i][1]);
}

const Generator host_variable_in_device_code_generator = {.pattern = use_in_device_code};
const Generator host_variable_in_device_launch_generator = {.pattern = use_in_launch};
