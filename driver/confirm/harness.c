// Builds the program that launches the user's own kernel. The file's path, the kernel's name and the macros
// have to appear as code, so anything that could be read as more than a path, a name or a macro is refused.
#include "driver/confirm/harness.h"

#include "driver/confirm/copies.h"
#include "driver/confirm/stores.h"

#include <inttypes.h>
#include <string.h>

#define MAX_TOTAL_BYTES (256 * MIB)
#define MAX_BLOCKS (INT64_C(1) << 20)
#define MAX_HUGE_BYTES (32768 * MIB)

static const char code[] = R"cuda(
enum Home { kDevice, kPageable, kVariable, kArgument };
enum Filling { kZeros, kFlags, kIntegers, kReals, kPointers };
enum { kAllZeros = -1, kSomeZeros = -2, kHundreds = -3, kAllOnes = -4 };

// The witness may ask for element k to be `first + k * step`, and for those from `count` on to be the last.
struct Store { long long bytes; Home home; Filling filling; int element; long long count; double first, step; };
constexpr Store kStores[] = {
${stores}    {}};

// A number that the witness knows, or an offset into the store `target`.
struct Known { int store; long long at; int size; unsigned long long bits; int target; };
static const Known kKnown[] = {
${known}{}};

static char *buffers[kBuffers + 1], *spare;
static bool is_on_host(int i) { return kStores[i].home == kArgument || (kStores[i].home == kPageable && ${keeps_pageable}); }

__global__ void fill(char *data, Store store, long long room, int seed, int salt, char *spare) {
    long long i = blockIdx.x * blockDim.x + threadIdx.x - room / store.element;
    for (; i < (store.bytes + room) / store.element; i += gridDim.x * blockDim.x) {
        unsigned long long bits = (unsigned(i + seed * 7919 + salt * 331) * (2654435761u + 81006u * seed) >> 16) % 7 + 1;
        if (seed == kAllZeros || (seed == kSomeZeros && bits < 4)) bits = 0;
        if (seed == kHundreds) bits += 100;
        if (seed == kAllOnes && store.filling == kIntegers) bits = ~0ull;
        double number = bits;
        if (store.count && !seed) bits = (long long)(number = store.first + store.step * max(0LL, min(i, store.count - 1)));
        if (store.filling == kFlags) bits %= 2;
        if (store.filling == kReals)
            bits = store.element == 8 ? __double_as_longlong(number) : store.element == 4 ? __float_as_uint(number) : 0x3c00 + 64 * (bits % 8);
        if (store.filling == kPointers) bits = (unsigned long long)spare;
        for (int byte = 0; byte < store.element; byte++) data[i * store.element + byte] = bits >> 8 * byte;
    }
}

static void allocate_stores() {
    size_t free_bytes, total_bytes, needed = 0;
    for (const Store &store : kStores) needed += store.bytes;
    SETUP(cudaMemGetInfo(&free_bytes, &total_bytes));
    if (needed > free_bytes / 2) END(2, "failed: its buffers need over half of the GPU's free memory");
    spare = ${spare};
    for (int i = 0; i < kBuffers; i++)
        if (is_on_host(i)) buffers[i] = (char *)calloc(kStores[i].bytes + 1, 1);
        else if (kStores[i].home != kVariable) buffers[i] = zeroed<char>(kRoom + kStores[i].bytes + kRoom) + kRoom;
}

template <class T> void bind_variable(int i, T &variable) {
    SETUP(cudaGetSymbolAddress((void **)&buffers[i], (const void *)&variable));
}

static void fill_stores(int seed) {
    for (int i = 0; i < kBuffers; i++)
        if (is_on_host(i)) continue;
        else if (kStores[i].filling == kZeros) SETUP(cudaMemset(buffers[i], 0, kStores[i].bytes));
        else fill<<<1024, 256>>>(buffers[i], kStores[i], kStores[i].home == kVariable ? 0 : kRoom, seed, i, spare);
    for (const Known &known : kKnown) {
        unsigned long long bits = known.bits + (known.target < 0 ? 0 : (unsigned long long)buffers[known.target]);
        if (known.size && known.at + known.size <= kStores[known.store].bytes)
            SETUP(cudaMemcpy(buffers[known.store] + known.at, &bits, known.size, cudaMemcpyDefault));
    }
    SETUP(wait_for_gpu());
}

// Each gives the address of an argument's bytes.
struct Into { int store; long long offset; };
template <int kIndex> struct Image {};
template <class Parameter, class Number> void *pass(Number number) { return new Parameter(Parameter(number)); }
template <class Parameter> void *pass(Into into) { return new char *(into.store < 0 ? ${null} : buffers[into.store] + into.offset); }
template <class Parameter, int kIndex> void *pass(Image<kIndex>) {
    static_assert(sizeof(Parameter) == kStores[kIndex].bytes, "nvcc gives the struct another size");
    return buffers[kIndex];
}

struct Call { const void *kernel; std::vector<void *> arguments; };
template <class... Parameter, class... Argument> Call call_of(void (*kernel)(Parameter...), Argument... argument) {
    return {(const void *)kernel, {pass<Parameter>(argument)...}};
}

static cudaError_t start(Call &call, dim3 grid, dim3 block, long long shared, cudaStream_t stream = 0) {
    return cudaLaunchKernel(call.kernel, grid, block, call.arguments.data(), shared, stream);
}

static long long most_shared(Call &call) {
    int most;
    cudaFuncAttributes kernel;
    SETUP(cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
    SETUP(cudaFuncGetAttributes(&kernel, call.kernel));
    return most - kernel.sharedSizeBytes;
}

// A size that is unknown is all that the GPU has.
static long long allow_shared(Call &call, long long bytes) {
    if (bytes < 0) bytes = most_shared(call);
    SETUP(cudaFuncSetAttribute(call.kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    return bytes;
}
${tools}
static void examine(Call call, Call second_call = {}) {
    ${at_start}
    auto launch = [&](int run) {
        fill_stores(${seed});
        ${before_launch}
        ${start}
        cudaError_t ending = cudaDeviceSynchronize();
        ${after_launch}
        SETUP(ending);
    };
    ${examine}
}
)cuda";

static const char compare_two_runs[] = R"cuda(std::vector<char> contents[2][kBuffers + 1];
    for (int run = 0; run < 2; run++) {
        launch(run);
        for (int i = 0; i < kBuffers; i++) {
            if (kStores[i].filling == kPointers) continue;
            contents[run][i].resize(kStores[i].bytes);
            SETUP(cudaMemcpy(contents[run][i].data(), buffers[i], kStores[i].bytes, cudaMemcpyDefault));
        }
    }
    for (int i = 0; i < kBuffers; i++)
        if (${differs}(contents[0][i], contents[1][i])) symptom("buffer %d of the arguments changes with ${cause}", i + 1);
    clean("both launches left the same buffers");)cuda";

static const char *const default_slots[][2] = {
    {"tools", ""},
    {"at_start", ""},
    {"before_launch", ""},
    {"after_launch", ""},
    {"seed", "0"},
    {"shape", "kGrid, kBlock"},
    {"shared", "kSharedBytes"},
    {"start", "SETUP(start(call, ${shape}, allow_shared(call, ${shared})));"},
    {"differs", "std::not_equal_to<>()"},
    {"room", "0"},
    {"spare", "zeroed<char>(16 << 20)"},
    {"keeps_pageable", "false"},
    {"null", "nullptr"},
    {"fills", "1"},
    {"examine",
     "for (int run = 0; run < ${fills}; run++) launch(run);\n    clean(\"the kernel ran to its end\");"},
};

void harness_control_alone(Program *program) {
    program->control = "one thread runs the kernel";
    program_slot(program, "shape", "kFixed ? dim3(1) : kGrid, kFixed ? dim3(1) : kBlock");
}

void harness_control_with_room(Program *program, int64_t bytes) {
    program->control = "every buffer has room to spare on both sides";
    g_autofree char *room = g_strdup_printf("kFixed ? %" PRId64 " : 0", (bytes + MIB) / MIB * MIB);
    program_slot(program, "room", room);
}

void harness_control_with_fix(Program *program) {
    const GArray *fix = program->finding->fix;
    program->control = "the code is mended by the finding's fix";
    program->control_is_fix = program->control_is_mended_text = true;
    for (guint i = 0; i < fix->len; i++)
        program_edit(program, g_array_index(fix, FixEdit, i).range, EDIT_FIX,
                     g_array_index(fix, FixEdit, i).text);
}

void harness_try_other_data(Program *program) {
    program_slot(program, "seed", "-run");
    program_slot(program, "fills", "4");
    program_slot(program, "after_launch",
                 "if (ending && run) clean(\"it ran to its end, and then faulted on other made-up data\");");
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

static bool is_one_line(const char *text) {
    return !strpbrk(text, "\r\n") && !strstr(text, "/*") &&
           !g_regex_match_simple("\\\\\\s*$", text, G_REGEX_RAW, 0);
}

static bool append_include(Program *program, const char *path) {
    g_string_append_printf(program->epilogue, "#include \"%s\"\n", copies_name(program, path));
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

// Defines the grid and the buffers. Returns why they are too large, or NULL.
static const char *define_extent(Program *program, const json_t *launch, Stores *stores) {
    Dim3 grid = witness_dim3(launch, "grid", (Dim3){1, 1, 1});
    const bool is_large = dim3_volume(grid) > MAX_BLOCKS || stores_known_bytes(stores) > MAX_TOTAL_BYTES;
    if (is_large && program->extent == EXTENT_ANY_PART) {
        program->is_cut_down = program->clean_is_open = true;
        grid = cut_grid(grid, program->finding->witness);
        stores_forget_large_sizes(stores, MAX_TOTAL_BYTES);
    }
    program_dim3(program, "kGrid", grid);
    if (program->extent == EXTENT_HUGE)
        return stores_define(stores, program, MAX_HUGE_BYTES) ? NULL : "its buffers are over 32 GiB";
    if (dim3_volume(grid) > MAX_BLOCKS) return "its grid has over a million blocks";
    return stores_define(stores, program, MAX_TOTAL_BYTES) ? NULL : "its buffers are over 256 MiB";
}

// The types of its parameters tell it from the other kernels of its name.
static bool append_overload(GString *call, const json_t *launch) {
    const json_t *arguments = witness_field(launch, "arguments");
    g_string_append(call, "(void (*)(");
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        g_autofree char *type = plain_name(witness_text(json_array_get(arguments, i), "type", ""));
        if (!type) return false;
        g_string_append_printf(call, "%s%s", i ? ", " : "", type);
    }
    g_string_append(call, "))");
    return true;
}

static const char *append_call(GString *call, Stores *stores, const json_t *launch) {
    g_autofree char *kernel = plain_name(witness_text(launch, "kernel", ""));
    g_string_append(call, "harness::call_of(");
    if (!kernel || (witness_flag(launch, "overloaded", false) && !append_overload(call, launch)))
        return "it has no name that a harness can spell";
    g_string_append(call, kernel);
    if (!stores_add_launch(stores, launch, call)) return "its arguments are not all known";
    g_string_append_c(call, ')');
    return NULL;
}

static const char *append_main(Program *program, const json_t *launch) {
    const json_t *consumer = witness_field(program->finding->witness, "consumer");
    g_autoptr(Stores) stores = stores_new(program->finding->witness);
    g_autoptr(GString) calls = g_string_new(NULL);
    const char *refusal = append_call(calls, stores, launch);
    if (!refusal && consumer) refusal = append_call(g_string_append(calls, ", "), stores, consumer);
    if (refusal) return refusal;

    g_string_append_printf(program->epilogue,
                           "#undef main\n%s\nint main() {\n    harness::allocate_stores();\n",
                           program->checks->str);
    if (!stores_bind_variables(stores, program->epilogue))
        return "it uses a variable that a harness can't name";
    g_string_append_printf(program->epilogue, "    harness::examine(%s);\n}\n", calls->str);
    return define_extent(program, launch, stores);
}

const char *harness_complete(Program *program, const GPtrArray *units) {
    const json_t *launch = witness_launch(program->finding->witness);
    if (!launch) return "the witness has no launch";
    if (program->refusal) return program->refusal;

    program->code = code;
    for (size_t i = 0; i < G_N_ELEMENTS(default_slots); i++)
        default_slot(program, default_slots[i][0], default_slots[i][1]);
    program_dim3(program, "kBlock",
                 dim3_fit_block(witness_dim3(launch, "block", (Dim3){1, 1, 1}), MAX_BLOCK_THREADS));
    program_number(program, "kSharedBytes", witness_number(launch, "shared_bytes", -1, -1, INT32_MAX));
    program_define(program, "constexpr long long kRoom = ${room};");

    // The linker drops the user's host code, so the libraries and files that it calls are not needed.
    static const char *const harness_flags[] = {"-lineinfo", "--extended-lambda", "--expt-relaxed-constexpr",
                                                "-Xcompiler=-ffunction-sections", "-Xlinker=--gc-sections"};
    for (size_t i = 0; i < G_N_ELEMENTS(harness_flags); i++)
        g_ptr_array_add(program->flags, g_strdup(harness_flags[i]));
    program_uses_child_launches(program); // Any kernel in the file may launch one.

    g_string_prepend(
        program->epilogue,
        "\n#undef END\n#undef ON_DEVICE\n#undef SETUP\n#undef WATCH\n#undef clean\n#undef symptom\n");
    const GPtrArray *flags = ((const Job *)units->pdata[0])->command->flags;
    for (unsigned i = 0; i < flags->len; i++)
        if (!apply_flag(program, flags->pdata[i])) return "a compiler flag can't be passed safely to nvcc";
    const char *refusal = copies_make(program, units);
    if (refusal) return refusal;
    g_string_append(program->epilogue, "#define main main_of_the_user\n");
    for (unsigned i = 0; i < units->len; i++)
        if (!append_include(program, ((const Job *)units->pdata[i])->path))
            return "its file's path can't be passed safely to nvcc";
    return append_main(program, launch);
}
