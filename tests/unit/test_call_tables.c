// The tables of library calls agree with the toolkit's headers: each name exists, and each position is the
// parameter that the row takes it for.
#include "analyzer/cuda/calls.h"
#include "analyzer/cuda/routines.h"
#include "analyzer/cuda/toolkit.h"
#include "tests/unit/unit.h"

#include <string.h>

typedef struct {
    char *name;
    char *parameters; // Their names, with a space between each two.
    const CallModel *model;
} Declaration;

static GArray *declarations;

static char *replaced(const char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

static char *parameter_names(const char *list) {
    g_autofree char *plain = replaced(list, "<[^<>]*>|__dv\\([^)]*\\)|\\[\\]|^\\s*void\\s*$", "");
    g_autofree char *required = replaced(plain, "\\s*=[^,]*", "");
    return g_strchomp(replaced(required, "[^,]*?(\\w+)\\s*(,|$)", "\\1 "));
}

static void read_header(const Toolkit *toolkit, const char *header, const char *scope) {
    g_autofree char *path = g_build_filename(toolkit->include_dir, header, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL)) return;
    g_autofree char *code = replaced(text, "//[^\\n]*+|/\\*.*?\\*/", "");
    g_autoptr(GRegex) regex = g_regex_new("\\b(?:cudaError_t|CUresult|cublasStatus_t|cufftResult|"
                                          "curandStatus_t|char ?\\*)\\s+(?:[A-Z]+API\\s+)?"
                                          "(\\w+)\\s*\\(((?:[^;{()]++|\\([^()]*\\))*+)\\)\\s*[;{]",
                                          G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, code, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *list = g_match_info_fetch(match, 2);
        Declaration declaration = {g_strconcat(scope, name, NULL), parameter_names(list), NULL};
        declaration.model = call_model_find(declaration.name);
        g_array_append_val(declarations, declaration);
    }
}

static void clear_declaration(void *data) {
    g_free(((Declaration *)data)->name);
    g_free(((Declaration *)data)->parameters);
}

// The tables follow CUDA 13.
static void read_headers(const Toolkit *toolkit) {
    static const char *const HEADERS[] = {"cuda_runtime_api.h", "cuda_runtime.h", "cuda.h",
                                          "cublas_api.h",       "cufft.h",        "curand.h"};
    static const char *const CUB[][2] = {{"reduce", "Reduce"},
                                         {"segmented_reduce", "SegmentedReduce"},
                                         {"scan", "Scan"},
                                         {"radix_sort", "RadixSort"},
                                         {"merge_sort", "MergeSort"},
                                         {"select", "Select"},
                                         {"run_length_encode", "RunLengthEncode"},
                                         {"histogram", "Histogram"}};
    if (!toolkit || toolkit->version / 1000 != 13) return;
    for (size_t i = 0; i < G_N_ELEMENTS(HEADERS); i++) read_header(toolkit, HEADERS[i], "");
    for (size_t i = 0; i < G_N_ELEMENTS(CUB); i++) {
        g_autofree char *header = g_strconcat("cccl/cub/device/device_", CUB[i][0], ".cuh", NULL);
        g_autofree char *scope = g_strconcat("cub::Device", CUB[i][1], "::", NULL);
        read_header(toolkit, header, scope);
    }
}

static bool has_role(const char *parameters, uint8_t position, const char *pattern) {
    g_auto(GStrv) names = g_strsplit(parameters, " ", -1);
    return !position || (position <= g_strv_length(names) &&
                         g_regex_match_simple(pattern, names[position - 1], G_REGEX_CASELESS, 0));
}

static bool fits_row(const CallModel *model, const char *names) {
    const bool copies = model->effect == CALL_COPY || model->effect == CALL_FILL;
    return has_role(names, model->bytes, "size|count|width|^N$") && has_role(names, model->rows, "height") &&
           has_role(names, model->target_pitch, "^(d|dst|p)?pitch$") &&
           has_role(names, model->source_pitch, "^s(rc)?pitch$") &&
           has_role(names, model->stream, "stream") && has_role(names, model->event, "event|end") &&
           has_role(names, model->flags, "flags") && has_role(names, model->symbol, "symbol") &&
           has_role(names, model->offset, "offset") && has_role(names, model->kind, "kind|limit|attr") &&
           has_role(names, model->value, "val|device|limit|^u[csi]$|mode") &&
           has_role(names, model->target, copies ? "dst|symbol|devPtr" : ".") &&
           has_role(names, model->source, copies ? "src|symbol" : ".") && has_role(names, model->out, ".");
}

// Some overload must be each of the routine's forms. Any other that is as long would be taken for it.
static bool is_declared_as(const CallModel *model, const Routine *form) {
    bool is_found = false;
    for (guint i = 0; i < declarations->len; i++) {
        const Declaration *declaration = &g_array_index(declarations, Declaration, i);
        if (declaration->model != model) continue;
        if (!form) {
            is_found |= fits_row(model, declaration->parameters);
            continue;
        }
        g_autofree char *names = replaced(declaration->parameters, "migratedComputeType", "computeType");
        const bool is_same = g_str_equal(names, form->parameters);
        if (!is_same &&
            routine_parameter_count(&(Routine){.parameters = names}) == routine_parameter_count(form)) {
            print_error("%s takes: %s\n", declaration->name, names);
            return false;
        }
        is_found |= is_same;
    }
    return is_found;
}

// A toolkit may be installed without some of its libraries.
static bool is_installed(const char *name) {
    const size_t length = MIN(strspn(name, "abcdefghijklmnopqrstuvwxyz") + 1, strlen("cublas"));
    for (guint i = 0; i < declarations->len; i++)
        if (strncmp(g_array_index(declarations, Declaration, i).name, name, length - 1) == 0) return true;
    return false;
}

TEST(every_row_matches_a_declaration) {
    if (!declarations->len) skip();
    int faults = 0;
    for (size_t number = 1; call_model_numbered(number); number++) {
        const CallModel *model = call_model_numbered(number);
        // CUDA 13 has dropped these, and older code still calls them.
        if (!model->is_runtime || g_str_has_prefix(model->name, "cudaThread") || !is_installed(model->name))
            continue;
        const Routine *form = model->effect == CALL_ROUTINE ? model->routine : NULL;
        do {
            if (is_declared_as(model, form)) continue;
            print_error("the headers have no %s like its row\n", model->name);
            faults++;
        } while (form && (form = form->overload));
    }
    assert_int_equal(faults, 0);
}

TEST(every_operand_names_parameters_of_its_routine) {
    for (size_t number = 1; call_model_numbered(number); number++) {
        const CallModel *model = call_model_numbered(number);
        for (const Routine *form = model->effect == CALL_ROUTINE ? model->routine : NULL; form;
             form = form->overload) {
            for (const Operand *operand = form->operands; operand && operand->name; operand++) {
                const char *names[] = {operand->name, operand->length, operand->other_length,
                                       operand->step, operand->choice, operand->factor};
                for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
                    assert_true(!names[i] || routine_position(form, names[i]));
            }
        }
    }
}

TEST(a_header_s_suffixes_name_the_same_routine) {
    assert_non_null(call_model_find("cublasSgemm"));
    assert_ptr_equal(call_model_find("cublasDgemm_v2_64"), call_model_find("cublasSgemm"));
    assert_ptr_equal(call_model_find("cuMemcpyHtoDAsync_v2_ptsz"), call_model_find("cuMemcpyHtoDAsync"));
    assert_null(call_model_find("cublasSgemm3m"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_matches_a_declaration),
        cmocka_unit_test(every_operand_names_parameters_of_its_routine),
        cmocka_unit_test(a_header_s_suffixes_name_the_same_routine),
    };
    g_autoptr(Toolkit) toolkit = toolkit_find(NULL, NULL);
    declarations = g_array_new(false, false, sizeof(Declaration));
    g_array_set_clear_func(declarations, clear_declaration);
    read_headers(toolkit);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    g_array_unref(declarations);
    return failures;
}
