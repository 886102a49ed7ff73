#include "driver/plan/survey.h"

#include "analyzer/cuda/calls.h"
#include "analyzer/disk/directives.h"
#include "analyzer/disk/installed.h"
#include "driver/files.h"
#include "driver/plan/includes.h"
#include "driver/sources.h"

#include <string.h>

// What one file's own text has.
typedef enum {
    SIGN_CALL = 1, // Of the runtime or the driver.
    SIGN_HEADER = 2,
    SIGN_DEVICE_CODE = 4,
    SIGN_COMPILER_TEST = 8,
    SIGN_HIP = 16, // Which spells kernels and launches as CUDA does.
} Sign;

struct Survey {
    IncludeGraph *graph;
    GHashTable *signs; // From a file's identity to its Signs.
};

Survey *survey_new(void) {
    Survey *survey = g_new(Survey, 1);
    *survey = (Survey){include_graph_new(), g_hash_table_new(NULL, NULL)};
    return survey;
}

void survey_free(Survey *survey) {
    include_graph_free(survey->graph);
    g_hash_table_unref(survey->signs);
    g_free(survey);
}

static void note_word(const char *word, size_t length, void *data) {
    static const char *const compilers[] = {"__CUDACC__", "__NVCC__", "__CUDA_ARCH__", "__CUDA__", NULL};
    unsigned *signs = data;
    if (*word == '<') *signs |= SIGN_DEVICE_CODE;
    if (strncmp(word, "cu", 2) != 0 && strncmp(word, "__", 2) != 0) return;
    g_autofree char *name = g_strndup(word, length);
    if (*name == 'c' && call_model_find(name)) *signs |= SIGN_CALL;
    if (g_strv_contains(compilers, name)) *signs |= SIGN_COMPILER_TEST;
    // A host compiler takes a kernel's prototype, and a macro may define the word away.
    const bool opens_kernel = g_str_equal(name, "__global__") && word[strcspn(word, ";{#")] == '{';
    if (opens_kernel) *signs |= SIGN_DEVICE_CODE;
}

static void note_text(Survey *survey, const char *identity, const char *text, size_t length) {
    unsigned signs = 0;
    words_scan(text, length, note_word, &signs);
    include_graph_assume(survey->graph, identity, text, length);
    const GPtrArray *names = include_graph_names(survey->graph, identity);
    for (guint i = 0; i < names->len; i++) {
        const char *name = (const char *)names->pdata[i] + 1;
        if (is_toolkit_header(name)) signs |= SIGN_HEADER;
        if (g_str_has_prefix(name, "hip/")) signs |= SIGN_HIP;
    }
    g_hash_table_insert(survey->signs, (char *)identity, GUINT_TO_POINTER(signs));
}

void survey_assume(Survey *survey, const char *path, const char *text, size_t length) {
    note_text(survey, path_identity(path), text, length);
}

static unsigned signs_in(Survey *survey, const char *identity) {
    if (!g_hash_table_contains(survey->signs, identity)) {
        g_autoptr(SourceText) text = source_text_read(identity, NULL);
        note_text(survey, identity, text ? text->bytes : "", text ? text->length : 0);
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(survey->signs, identity));
}

static bool needs_cuda_compiler(unsigned signs) {
    return (signs & SIGN_DEVICE_CODE) && !(signs & SIGN_COMPILER_TEST);
}

CudaUse survey_file(Survey *survey, const char *path, const CompileCommand *command) {
    const unsigned own = signs_in(survey, path_identity(path));
    unsigned all = own;
    bool has_device_code = needs_cuda_compiler(own);
    g_autoptr(GHashTable) reached = include_graph_reach(survey->graph, path, project_include_path(command));
    g_autofree const char **headers = (const char **)g_hash_table_get_keys_as_array(reached, NULL);
    for (const char **header = headers; *header; header++) {
        const unsigned signs = signs_in(survey, *header);
        all |= signs;
        // A C file's header has its kernels under some test.
        has_device_code |= needs_cuda_compiler(signs) && !g_str_has_suffix(path, ".c");
    }
    const bool names_cuda = all & (SIGN_CALL | SIGN_HEADER);
    if ((all & SIGN_HIP) && !names_cuda) return (CudaUse){0};
    const bool may_have_device_code = own & SIGN_DEVICE_CODE;
    return (CudaUse){names_cuda || has_device_code || may_have_device_code, all & SIGN_HEADER,
                     has_device_code, may_have_device_code};
}
