// Finds the tools and the GPU. Asking through a program built by the same nvcc also shows whether the driver
// is new enough for it.
#include "driver/confirm/testbed.h"

#include "driver/confirm/process.h"

static const char probe[] = R"cuda(#include <cstdio>
int main() {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    cudaDeviceProp gpu;
    cudaError_t error = cudaGetDeviceProperties(&gpu, 0);
    if (!error) error = cudaFree(nullptr);
    if (driver == 0) puts("missing: no NVIDIA driver is installed");
    else if (error == cudaErrorInsufficientDriver) puts("missing: the NVIDIA driver is too old for this nvcc");
    else if (error == cudaErrorNoDevice) puts("missing: no GPU was found");
    else if (error) printf("missing: the GPU can't be used (%s)\n", cudaGetErrorName(error));
    else printf("gpu: %s\narch: %d%d\n", gpu.name, gpu.major, gpu.minor);
}
)cuda";

char *first_match(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static char *find_tool(const char *nvcc, const char *name) {
    g_autofree char *folder = g_path_get_dirname(nvcc);
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    g_autofree char *found = g_find_program_in_path(beside);
    if (!found) found = g_find_program_in_path(name);
    return found ? g_canonicalize_filename(found, NULL) : NULL;
}

// Returns what is missing, or NULL.
static char *find_gpu(Testbed *testbed, const char *folder, int run_seconds) {
    g_autofree char *source = g_build_filename(folder, "probe.cu", NULL);
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents(source, probe, -1, &error)) return g_strdup(error->message);

    const char *compile[] = {testbed->nvcc, "probe.cu", "-o", "probe", NULL};
    g_auto(ProcessResult) built = process_run(compile, folder, COMPILE_SECONDS, NULL, NULL);
    if (built.status != 0)
        return g_strdup_printf("nvcc can't build a program: %.300s", g_strstrip(built.output));

    g_auto(ProcessResult) ran =
        process_run((const char *[]){"./probe", NULL}, folder, run_seconds, NULL, NULL);
    g_autofree char *arch = first_match("^arch: (\\d+)$", ran.output);
    if (arch) {
        testbed->gpu = first_match("^gpu: (.*)$", ran.output);
        testbed->arch_flag = g_strconcat("-arch=sm_", arch, NULL);
        return NULL;
    }
    char *missing = first_match("^missing: (.*)$", ran.output);
    return missing ? missing : g_strdup("the GPU did not answer");
}

Testbed *testbed_examine(const char *nvcc, const char *folder, int run_seconds) {
    Testbed *testbed = g_new0(Testbed, 1);
    if (!nvcc) {
        testbed->missing = g_strdup("nvcc was not found; name it with --nvcc or --cuda-path");
        return testbed;
    }
    g_auto(ProcessResult) version =
        process_run((const char *[]){nvcc, "--version", NULL}, folder, COMPILE_SECONDS, NULL, NULL);
    testbed->cuda_version = first_match("release (\\d+\\.\\d+)", version.output);
    if (!testbed->cuda_version) {
        testbed->missing = g_strdup_printf("nvcc doesn't run: %.300s", g_strstrip(version.output));
        return testbed;
    }
    testbed->nvcc = g_strdup(nvcc);
    testbed->sanitizer = find_tool(nvcc, "compute-sanitizer");
    testbed->profiler = find_tool(nvcc, "ncu");
    // Under a short limit the generated programs should time out, not the search for the GPU.
    testbed->missing = find_gpu(testbed, folder, MAX(run_seconds, 60));
    return testbed;
}

void testbed_free(Testbed *testbed) {
    g_free(testbed->nvcc);
    g_free(testbed->cuda_version);
    g_free(testbed->sanitizer);
    g_free(testbed->profiler);
    g_free(testbed->gpu);
    g_free(testbed->arch_flag);
    g_free(testbed->missing);
    g_free(testbed);
}
