#include "analyzer/solve/results.h"

void result_clear(Result *result) {
    g_free((char *)result->outcome.obstacle.text);
    g_clear_pointer(&result->phrases, g_ptr_array_unref);
}

Result result_of(Outcome outcome) {
    outcome.obstacle.text = g_strdup(outcome.obstacle.text);
    return (Result){outcome, g_ptr_array_new_with_free_func(g_free), false};
}

static bool has_phrase(const GPtrArray *phrases, const char *phrase) {
    return g_ptr_array_find_with_equal_func((GPtrArray *)phrases, phrase, g_str_equal, NULL);
}

Result results_combine(GArray *parts) {
    const Result *all = (const Result *)parts->data;
    guint worst = 0;
    for (guint i = 1; i < parts->len; i++)
        if (all[i].outcome.reached < all[worst].outcome.reached) worst = i;
    Result whole = result_of(all[worst].outcome);
    for (guint i = 0; i < all[0].phrases->len; i++) {
        const char *phrase = all[0].phrases->pdata[i];
        bool is_shared = !has_phrase(whole.phrases, phrase);
        for (guint j = 1; j < parts->len; j++) is_shared &= has_phrase(all[j].phrases, phrase);
        if (is_shared) g_ptr_array_add(whole.phrases, g_strdup(phrase));
    }
    for (guint j = 0; j < parts->len; j++)
        for (guint i = all[j].phrases->len; i-- > 0;)
            if (has_phrase(whole.phrases, all[j].phrases->pdata[i]))
                g_ptr_array_remove_index(all[j].phrases, i);
    return whole;
}

char *phrases_joined(const GPtrArray *phrases) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < phrases->len; i++)
        g_string_append_printf(text, "%s%s", i ? " and " : "", (char *)phrases->pdata[i]);
    return g_string_free(text, false);
}

GArray *results_new(void) {
    GArray *results = g_array_new(false, false, sizeof(Result));
    g_array_set_clear_func(results, (GDestroyNotify)result_clear);
    return results;
}
