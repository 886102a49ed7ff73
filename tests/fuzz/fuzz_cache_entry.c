// The body of a cache entry, as if its checksum were right. It gives a whole answer or leaves no trace.
#include "tests/fuzz/fuzz.h"

#include "driver/cache/results.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Job *job = g_new(Job, 1);
    *job = (Job){.path = g_strdup("a.cu"),
                 .directory = g_strdup("."),
                 .dependencies = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GBytes) body = g_bytes_new(data, size);
    if (results_read_entry(body, job))
        g_assert_true(json_is_object(job->answer));
    else
        g_assert_true(!job->answer && job->dependencies->len == 0);
    job_free(job);
    return 0;
}
