#include "driver/plan/own_headers.h"

static bool has_host_cuda_code(const SourceText *text) {
    return text && g_regex_match_simple("<<<|\\bcu(da)?[A-Z]\\w*\\s*\\(", text->bytes, G_REGEX_RAW, 0);
}

void own_headers_assign(Plan *plan) {
    for (guint i = 0; i < plan->inputs->len; i++) {
        const Input *header = plan->inputs->pdata[i];
        if (header->through->len == 0 || !has_host_cuda_code(sources_text(plan->sources, header->name, NULL)))
            continue;
        Job *includer = header->through->pdata[0];
        if (!includer->own_headers) includer->own_headers = g_ptr_array_new();
        if (g_ptr_array_find(includer->own_headers, header->own->path, NULL)) continue;
        g_ptr_array_add(includer->own_headers, header->own->path);
        // It has become the first since it was linted, as the one before it proved not to read the header.
        if (includer->answer && job_status(includer) != STATUS_FAILED) job_forget_answer(includer);
    }
}
