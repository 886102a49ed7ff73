#include "driver/confirm/units.h"

#include "driver/confirm/witness.h"

static const json_t *symbols_of(const Job *job, const char *key) {
    return json_object_get(json_object_get(job->answer, "interface"), key);
}

static bool gives_device_code(const Job *definer, const Job *user) {
    const char *link_name = NULL;
    const json_t *symbol = NULL;
    json_object_foreach((json_t *)symbols_of(user, "needed"), link_name,
                        symbol) if (json_is_true(json_object_get(symbol, "device")) &&
                                    json_object_get(symbols_of(definer, "defined"), link_name)) return true;
    return false;
}

static void add_device_code(GPtrArray *units, const GPtrArray *members) {
    for (guint i = 0; i < units->len; i++)
        for (guint j = 0; j < members->len; j++)
            if (gives_device_code(members->pdata[j], units->pdata[i]) &&
                !g_ptr_array_find(units, members->pdata[j], NULL))
                g_ptr_array_add(units, members->pdata[j]);
}

GPtrArray *units_of_kernel(const Finding *finding, const Job *origin) {
    const char *path = witness_text(witness_launch(finding->witness), "file", "");
    const char *consumer_path = witness_text(finding->witness, "consumer.file", path);
    GPtrArray *units = g_ptr_array_new();
    for (guint i = 0; origin->programs && i < origin->programs->len && units->len == 0; i++) {
        const GPtrArray *members = origin->programs->pdata[i];
        for (guint j = 0; j < members->len; j++)
            if (g_strv_contains((const char *[]){path, consumer_path, NULL},
                                ((const Job *)members->pdata[j])->path))
                g_ptr_array_add(units, members->pdata[j]);
        add_device_code(units, members);
    }
    if (units->len == 0) g_ptr_array_add(units, (Job *)origin);
    return units;
}
