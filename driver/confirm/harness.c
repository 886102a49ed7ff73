// Builds the program that launches the user's own kernel. The file's path, the kernel's name and the macros
// have to appear as code, so anything that could be read as more than a path, a name or a macro is refused.
#include "driver/confirm/harness.h"

#include "driver/job.h"

#include <inttypes.h>
#include <string.h>

#define MAX_TOTAL_BYTES (256 * MIB)
#define MAX_BLOCKS (INT64_C(1) << 20)
enum { MAX_ARGUMENTS = 64, UNKNOWN_SIZE = -1 };

static const char code[] = R"cuda(
static char *buffers[kBuffers + 1];
struct Buffer { int index; long long offset; };

template <class T> __global__ void fill(T *data, unsigned count) {
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        data[i] = T((i * 2654435761u >> 16) % 7 + 1);
}

// Converts an argument of the witness to the parameter's type. A buffer is filled afresh.
template <class Parameter, class Value> Parameter pass(Value value) { return Parameter(value); }
template <class Parameter> Parameter pass(Buffer buffer) {
    using Pointee = std::remove_cv_t<std::remove_all_extents_t<std::remove_pointer_t<Parameter>>>;
    if constexpr (std::is_arithmetic_v<Pointee>)
        fill<<<256, 256>>>((Pointee *)buffers[buffer.index], kSizes[buffer.index] / sizeof(Pointee));
    else
        SETUP(cudaMemset(buffers[buffer.index], 0, kSizes[buffer.index]));
    return (Parameter)(buffers[buffer.index] + buffer.offset);
}
${tools}
template <class... Parameter, class... Argument> void examine(void (*kernel)(Parameter...), Argument... argument) {
    for (int i = 0; i < kBuffers; i++) buffers[i] = zeroed<char>(kRoom + kSizes[i] + kRoom) + kRoom;
    SETUP(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, kSharedBytes));
    auto launch_with = [&](int run, Parameter... value) {
        ${before_launch}
        kernel<<<${shape}, kSharedBytes>>>(value...);
        SETUP(wait_for_gpu());
    };
    auto launch = [&](int run) { launch_with(run, pass<Parameter>(argument)...); };
    ${examine}
}
)cuda";

static const char compare_two_runs[] = R"cuda(std::vector<char> contents[2][kBuffers + 1];
    for (int run = 0; run < 2; run++) {
        launch(run);
        for (int i = 0; i < kBuffers; i++) {
            contents[run][i].resize(kSizes[i]);
            SETUP(cudaMemcpy(contents[run][i].data(), buffers[i], kSizes[i], cudaMemcpyDefault));
        }
    }
    for (int i = 0; i < kBuffers; i++)
        if (contents[0][i] != contents[1][i]) symptom("buffer %d of the arguments changes with ${cause}", i + 1);
    clean("both launches left the same buffers");)cuda";

void harness_control_alone(Program *program) {
    program->control = "one thread runs the kernel";
    program_slot(program, "shape", "kFixed ? dim3(1) : kGrid, kFixed ? dim3(1) : kBlock");
}

void harness_control_with_room(Program *program, int64_t bytes) {
    program->control = "every buffer has room to spare on both sides";
    g_autofree char *room = g_strdup_printf("kFixed ? %" PRId64 " : 0", (bytes + MIB) / MIB * MIB);
    program_slot(program, "room", room);
}

void harness_compare_two_runs(Program *program, const char *cause) {
    program_slot(program, "examine", compare_two_runs);
    program_slot(program, "cause", cause);
}

void harness_interpose(Program *program, const char *name, const char *replacement) {
    // These declare overloads of the warp intrinsics, which a macro must not touch.
    if (!g_str_has_prefix(name, "__syncthreads"))
        g_string_append(program->epilogue, "#include <cuda_bf16.h>\n#include <cuda_fp16.h>\n");
    g_string_append_printf(program->epilogue, "#define %s %s\n", name, replacement);
}

void harness_flagged_lines(Program *program) {
    const Finding *finding = program->finding;
    g_autoptr(GString) test = g_string_new(NULL);
    g_string_printf(test, "line == %" PRIu32, finding->range.line);
    for (unsigned i = 0; i < finding->related->len; i++)
        g_string_append_printf(test, " || line == %" PRIu32,
                               g_array_index(finding->related, RelatedPlace, i).range.line);
    program_define(program, "__device__ bool is_flagged(int line) { return %s; }", test->str);
}

static void default_slot(Program *program, const char *name, const char *text) {
    g_autofree char *key = g_strdup_printf("${%s}", name);
    if (!g_hash_table_contains(program->slots, key)) program_slot(program, name, text);
}

// nvcc hands paths to a shell, splits them at commas, and they also go into a Makefile.
static bool is_plain_path(const char *path) {
    return g_regex_match_simple("^[^\"'`$\\\\,#\\x00-\\x1f]+\\z", path, G_REGEX_RAW, 0);
}

static bool is_one_line(const char *text) {
    return !strpbrk(text, "\r\n") && !strstr(text, "/*") &&
           !g_regex_match_simple("\\\\\\s*$", text, G_REGEX_RAW, 0);
}

static bool append_include(Program *program, const char *path) {
    g_string_append_printf(program->epilogue, "#include \"%s\"\n", path);
    return is_plain_path(path);
}

static bool append_macro(Program *program, const char *definition) {
    g_auto(GStrv) parts = g_strsplit(definition, "=", 2);
    if (!parts[0] || !is_one_line(definition)) return false;
    g_string_append_printf(program->epilogue, "#define %s %s\n", parts[0], parts[1] ? parts[1] : "1");
    return true;
}

// What follows `prefix` in `flag`, or NULL.
static const char *value_after(const char *flag, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(flag, prefix, length) == 0 ? flag + length : NULL;
}

static bool apply_flag(Program *program, const char *flag) {
    static const char *const search_flags[] = {"-I", "-isystem", "-iquote", "-idirafter"};
    for (size_t i = 0; i < G_N_ELEMENTS(search_flags); i++) {
        const char *folder = value_after(flag, search_flags[i]);
        if (!folder) continue;
        g_ptr_array_add(program->flags, g_strconcat("-I", folder, NULL));
        return is_plain_path(folder);
    }
    if (value_after(flag, "-D")) return append_macro(program, value_after(flag, "-D"));
    if (value_after(flag, "-include")) return append_include(program, value_after(flag, "-include"));
    if (value_after(flag, "-U") && is_one_line(flag))
        g_string_append_printf(program->epilogue, "#undef %s\n", value_after(flag, "-U"));
    if (value_after(flag, "-std=c++2") || value_after(flag, "-std=gnu++2")) program->needs_cxx20 = true;
    return true;
}

// The name as code, or NULL if it is more than a qualified name with template arguments.
static char *kernel_name(const json_t *launch) {
    g_autoptr(GString) name = g_string_new(witness_text(launch, "kernel", ""));
    g_string_replace(name, "(anonymous namespace)::", "", 0);
    bool plain = g_regex_match_simple("^[A-Za-z_][\\w:]*(<[\\w:<>,*& -]*>)?\\z", name->str, 0, 0);
    return plain ? g_strdup(name->str) : NULL;
}

typedef struct {
    int64_t id[MAX_ARGUMENTS], bytes[MAX_ARGUMENTS];
    int count;
} Buffers;

static int buffer_index(Buffers *buffers, const json_t *argument, int64_t position) {
    int64_t id = witness_number(argument, "buffer", -1 - position, INT64_MIN, INT64_MAX);
    for (int i = 0; i < buffers->count; i++)
        if (buffers->id[i] == id) return i;
    buffers->id[buffers->count] = id;
    buffers->bytes[buffers->count] =
        witness_number(argument, "bytes", UNKNOWN_SIZE, UNKNOWN_SIZE, MAX_TOTAL_BYTES + 1);
    return buffers->count++;
}

static bool append_argument(GString *call, Buffers *buffers, const json_t *argument, int64_t position) {
    const json_t *value = witness_field(argument, "value");
    if (witness_is(argument, "kind", "buffer")) {
        g_string_append_printf(call, ", harness::Buffer{%d, %" PRId64 "}",
                               buffer_index(buffers, argument, position),
                               witness_number(argument, "offset", 0, -MAX_TOTAL_BYTES, MAX_TOTAL_BYTES));
    } else if (witness_is(argument, "kind", "null")) {
        g_string_append(call, ", nullptr");
    } else if (json_is_integer(value)) {
        g_string_append_printf(call, ", %lld", json_integer_value(value));
    } else if (json_is_real(value)) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(call, ", double(%s)",
                               g_ascii_dtostr(digits, sizeof digits, json_real_value(value)));
    } else {
        return false;
    }
    return true;
}

static int64_t known_bytes(const Buffers *buffers) {
    int64_t total = 0;
    for (int i = 0; i < buffers->count; i++) total += MAX(buffers->bytes[i], 0);
    return total;
}

// An overrun needs the exact sizes. The other faults also happen in a part of the launch.
static bool may_cut_down(const Program *program) {
    return program->sanitizer != SANITIZER_MEMCHECK;
}

// The smallest part of `grid` that has the witness's blocks, and two blocks if it had.
static Dim3 cut_grid(Dim3 grid, const json_t *witness) {
    static const char *const paths[] = {"block", "access.block", "first.block", "second.block"};
    Dim3 needed = {2, 1, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        Dim3 block = witness_dim3(witness, paths[i], (Dim3){0, 0, 0});
        needed = (Dim3){MAX(needed.x, block.x + 1), MAX(needed.y, block.y + 1), MAX(needed.z, block.z + 1)};
    }
    return (Dim3){MIN(grid.x, needed.x), MIN(grid.y, needed.y), MIN(grid.z, needed.z)};
}

// Buffers of unknown size share what the others leave. False if too little is left.
static bool define_sizes(Program *program, const Buffers *buffers) {
    int64_t left = MAX_TOTAL_BYTES - known_bytes(buffers);
    int unknown = 0;
    for (int i = 0; i < buffers->count; i++) unknown += buffers->bytes[i] == UNKNOWN_SIZE;
    int64_t share = MIN(left / MAX(unknown, 1) / MIB * MIB, MAX_TOTAL_BYTES / 4);
    g_autoptr(GString) sizes = g_string_new(NULL);
    for (int i = 0; i < buffers->count; i++)
        g_string_append_printf(sizes, "%s%" PRId64, i ? ", " : "",
                               buffers->bytes[i] == UNKNOWN_SIZE ? share : buffers->bytes[i]);
    program_number(program, "kBuffers", buffers->count);
    program_define(program, "constexpr long long kSizes[kBuffers + 1] = {%s};", sizes->str);
    return left >= unknown * MIB;
}

// Defines the grid and the buffers' sizes. Returns why they are too large, or NULL.
static const char *define_extent(Program *program, Buffers *buffers) {
    const json_t *witness = program->finding->witness;
    Dim3 grid = witness_dim3(witness, "launch.grid", (Dim3){1, 1, 1});
    if (may_cut_down(program) && (dim3_volume(grid) > MAX_BLOCKS || known_bytes(buffers) > MAX_TOTAL_BYTES)) {
        program->is_cut_down = true;
        program->check_is_exact = false;
        grid = cut_grid(grid, witness);
        for (int i = 0; i < buffers->count; i++)
            if (buffers->bytes[i] > MAX_TOTAL_BYTES / buffers->count) buffers->bytes[i] = UNKNOWN_SIZE;
    }
    program_dim3(program, "kGrid", grid);
    if (dim3_volume(grid) > MAX_BLOCKS) return "its grid has over a million blocks";
    return define_sizes(program, buffers) ? NULL : "its buffers are over 256 MiB";
}

static const char *append_main(Program *program, const json_t *launch) {
    const json_t *arguments = witness_field(launch, "arguments");
    if (!json_is_array(arguments) || json_array_size(arguments) > MAX_ARGUMENTS)
        return "its arguments are not all known";
    g_autofree char *kernel = kernel_name(launch);
    if (!kernel) return "it has no name that a harness can spell";

    Buffers buffers = {.count = 0};
    g_string_append_printf(program->epilogue, "#undef main\n\nint main() {\n    harness::examine(%s", kernel);
    for (size_t i = 0; i < json_array_size(arguments); i++)
        if (!append_argument(program->epilogue, &buffers, json_array_get(arguments, i), (int64_t)i))
            return "its arguments are not all known";
    g_string_append(program->epilogue, ");\n}\n");

    return define_extent(program, &buffers);
}

const char *harness_complete(Program *program, const GPtrArray *units) {
    const json_t *launch = witness_field(program->finding->witness, "launch");
    if (!launch) return "the fault is not in a kernel";

    program->code = code;
    default_slot(program, "tools", "");
    default_slot(program, "before_launch", "");
    default_slot(program, "shape", "kGrid, kBlock");
    default_slot(program, "room", "0");
    default_slot(program, "examine", "launch(0);\n    clean(\"the kernel ran to its end\");");
    program_dim3(program, "kBlock", witness_block(program->finding->witness));
    program_number(program, "kSharedBytes", witness_number(launch, "shared_bytes", 0, 0, MIB));
    program_define(program, "constexpr long long kRoom = ${room};");

    // The linker drops the user's host code, so the libraries and files that it calls are not needed.
    static const char *const harness_flags[] = {"-lineinfo", "--extended-lambda", "--expt-relaxed-constexpr",
                                                "-Xcompiler=-ffunction-sections", "-Xlinker=--gc-sections"};
    for (size_t i = 0; i < G_N_ELEMENTS(harness_flags); i++)
        g_ptr_array_add(program->flags, g_strdup(harness_flags[i]));
    program_uses_child_launches(program); // Any kernel in the file may launch one.

    g_string_prepend(program->epilogue, "\n#undef END\n#undef SETUP\n#undef clean\n#undef symptom\n");
    const GPtrArray *flags = ((const Job *)units->pdata[0])->command->flags;
    for (unsigned i = 0; i < flags->len; i++)
        if (!apply_flag(program, flags->pdata[i])) return "a compiler flag can't be passed safely to nvcc";
    g_string_append(program->epilogue, "#define main main_of_the_user\n");
    for (unsigned i = 0; i < units->len; i++)
        if (!append_include(program, ((const Job *)units->pdata[i])->path))
            return "its file's path can't be passed safely to nvcc";
    return append_main(program, launch);
}
