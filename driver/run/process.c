#include "driver/run/process.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

void process_prepare_child(void *parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != *(const pid_t *)parent) _exit(EXIT_FAILURE);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
}

GStrv process_worker_environment(void) {
    // Page faults are a third of a small file's time, and huge pages spare most of the heap's. Clang and the
    // evaluator also free and allocate more small blocks at once than glibc's quick lists hold by default.
    static const char TUNABLES[] = "glibc.malloc.hugetlb=1:glibc.malloc.tcache_count=2000";
    return g_environ_setenv(g_get_environ(), "GLIBC_TUNABLES", TUNABLES, false);
}

GArray *process_children(GPid pid) {
    GArray *children = g_array_new(false, false, sizeof(GPid));
    g_autofree char *folder = g_strdup_printf("/proc/%d/task", pid);
    g_autoptr(GDir) threads = g_dir_open(folder, 0, NULL);
    for (const char *thread; threads && (thread = g_dir_read_name(threads));) {
        g_autofree char *path = g_build_filename(folder, thread, "children", NULL);
        g_autofree char *list = NULL;
        if (!g_file_get_contents(path, &list, NULL, NULL)) continue;
        char *at = list;
        for (GPid child; (child = (GPid)g_ascii_strtoll(at, &at, 10)) > 0;)
            g_array_append_val(children, child);
    }
    return children;
}

int process_end(GPid child) {
    int status = 0;
    kill(child, SIGKILL);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return status;
}
