#include "driver/confirm/stores.h"

#include <inttypes.h>
#include <string.h>

#define MAX_STORE_BYTES (INT64_C(1) << 40)
enum { MAX_ARGUMENTS = 96, MAX_STRUCT_BYTES = 32768, UNKNOWN_SIZE = -1, NO_ID = -1 };

typedef struct {
    int64_t id, bytes;
    const json_t *description; // Of a buffer, or of the pointer or the struct that is all there is of it.
} Store;

struct Stores {
    const json_t *witness;
    GArray *all;    // Of Store.
    GString *known; // The rows of kKnown.
};

Stores *stores_new(const json_t *witness) {
    Stores *stores = g_new(Stores, 1);
    *stores = (Stores){witness, g_array_new(false, false, sizeof(Store)), g_string_new(NULL)};
    return stores;
}

void stores_free(Stores *stores) {
    g_array_unref(stores->all);
    g_string_free(stores->known, true);
    g_free(stores);
}

char *plain_name(const char *text) {
    g_autoptr(GString) name = g_string_new(text);
    g_string_replace(name, "(anonymous namespace)::", "", 0);
    return g_regex_match_simple("^[A-Za-z_][\\w:<>,*& -]*\\z", name->str, 0, 0) ? g_strdup(name->str) : NULL;
}

static int64_t id_of(const json_t *description) {
    return witness_number(description, "buffer", NO_ID, NO_ID, INT64_MAX);
}

static int index_of(const Stores *stores, int64_t id) {
    for (guint i = 0; id != NO_ID && i < stores->all->len; i++)
        if (g_array_index(stores->all, Store, i).id == id) return (int)i;
    return -1;
}

static int store_for(Stores *stores, const json_t *description) {
    const int64_t id = id_of(description);
    if (index_of(stores, id) >= 0) return index_of(stores, id);
    Store store = {id, witness_number(description, "bytes", UNKNOWN_SIZE, UNKNOWN_SIZE, MAX_STORE_BYTES),
                   description};
    // The finding may know the size of a buffer that is allocated out of sight.
    if (store.bytes == UNKNOWN_SIZE && id != NO_ID && id == id_of(stores->witness))
        store.bytes =
            witness_number(stores->witness, "allocated_bytes", UNKNOWN_SIZE, UNKNOWN_SIZE, MAX_STORE_BYTES);
    g_array_append_val(stores->all, store);
    return (int)stores->all->len - 1;
}

static int64_t offset_of(const json_t *pointer) {
    return witness_number(pointer, "offset", 0, -MAX_STORE_BYTES, MAX_STORE_BYTES);
}

static uint64_t bits_of(const json_t *number, int64_t size) {
    if (!json_is_real(number)) return (uint64_t)json_integer_value(number);
    const union {
        double number;
        uint64_t bits;
    } wide = {json_real_value(number)};
    const union {
        float number;
        uint32_t bits;
    } narrow = {(float)wide.number};
    return size == sizeof(float) ? narrow.bits : wide.bits;
}

static void add_known(Stores *stores, int store, int64_t at, int64_t size, uint64_t bits, int target) {
    g_string_append_printf(stores->known, "{%d, %" PRId64 ", %" PRId64 ", %#" PRIx64 ", %d},\n", store, at,
                           size, bits, target);
}

static void add_contents(Stores *stores, int store) {
    const json_t *contents = witness_field(g_array_index(stores->all, Store, store).description, "contents");
    for (size_t i = 0; i < json_array_size(contents); i++) {
        const json_t *run = json_array_get(contents, i), *values = witness_field(run, "values");
        const int64_t at = witness_number(run, "at", 0, 0, MAX_STORE_BYTES);
        const int64_t size = witness_number(run, "size", 8, 1, 8);
        if (witness_is(run, "kind", "buffer"))
            add_known(stores, store, at, size, (uint64_t)offset_of(run), store_for(stores, run));
        // The size doesn't tell a __half from its kin.
        if (witness_is(run, "kind", "real") && size < 4) continue;
        for (size_t j = 0; j < json_array_size(values); j++)
            add_known(stores, store, at + ((int64_t)j * size), size, bits_of(json_array_get(values, j), size),
                      -1);
    }
}

static void append_real(GString *code, const json_t *number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(code, ", double(%s)",
                           g_ascii_dtostr(digits, sizeof digits, json_number_value(number)));
}

static bool append_argument(Stores *stores, const json_t *argument, GString *call) {
    const json_t *value = witness_field(argument, "value");
    if (witness_is(argument, "kind", "buffer")) {
        g_string_append_printf(call, ", harness::Into{%d, %" PRId64 "}", store_for(stores, argument),
                               offset_of(argument));
    } else if (witness_is(argument, "kind", "struct")) {
        const int store = store_for(stores, argument);
        add_contents(stores, store);
        g_string_append_printf(call, ", harness::Image<%d>{}", store);
        return witness_size(argument, "bytes", 0) <= MAX_STRUCT_BYTES;
    } else if (witness_is(argument, "kind", "null")) {
        g_string_append(call, ", harness::Into{-1, 0}");
    } else if (json_is_integer(value)) {
        g_string_append_printf(call, ", %lld", json_integer_value(value));
    } else if (json_is_real(value)) {
        append_real(call, value);
    } else {
        return false;
    }
    return true;
}

bool stores_add_launch(Stores *stores, const json_t *launch, GString *call) {
    const json_t *buffers = witness_field(launch, "buffers"), *arguments = witness_field(launch, "arguments");
    if (!json_is_array(arguments) || json_array_size(arguments) > MAX_ARGUMENTS) return false;
    const int first = (int)stores->all->len;
    for (size_t i = 0; i < json_array_size(buffers); i++) store_for(stores, json_array_get(buffers, i));
    // What a later launch finds in memory is for the first to put there.
    for (int i = first, end = (int)stores->all->len; first == 0 && i < end; i++) add_contents(stores, i);
    for (size_t i = 0; i < json_array_size(arguments); i++)
        if (!append_argument(stores, json_array_get(arguments, i), call)) return false;
    return true;
}

int64_t stores_known_bytes(const Stores *stores) {
    int64_t total = 0;
    for (guint i = 0; i < stores->all->len; i++) total += MAX(g_array_index(stores->all, Store, i).bytes, 0);
    return total;
}

void stores_forget_large_sizes(Stores *stores, int64_t total_bytes) {
    for (guint i = 0; i < stores->all->len; i++) {
        Store *store = &g_array_index(stores->all, Store, i);
        if (store->bytes > total_bytes / stores->all->len && !witness_field(store->description, "variable"))
            store->bytes = UNKNOWN_SIZE;
    }
}

static const char *filling_of(const json_t *description) {
    static const char *const kinds[][2] = {
        {"flag", "kFlags"}, {"integer", "kIntegers"}, {"real", "kReals"}, {"pointer", "kPointers"}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds) && !witness_flag(description, "zeroed", false); i++)
        if (witness_is(description, "element_kind", kinds[i][0])) return kinds[i][1];
    return "kZeros";
}

static const char *home_of(const json_t *description) {
    if (witness_field(description, "variable")) return "kVariable";
    if (witness_is(description, "kind", "struct")) return "kArgument";
    return witness_is(description, "memory", "pageable") ? "kPageable" : "kDevice";
}

static void append_progression(GString *row, const json_t *witness, int64_t id) {
    const json_t *data = witness_field(witness, "data");
    for (size_t i = 0; i < json_array_size(data) && id != NO_ID; i++) {
        const json_t *fill = json_array_get(data, i);
        if (witness_number(fill, "id", NO_ID, NO_ID, INT64_MAX) != id) continue;
        g_string_append_printf(row, ", %" PRId64, witness_size(fill, "count", 0));
        append_real(row, witness_field(fill, "first"));
        append_real(row, witness_field(fill, "step"));
        return;
    }
}

bool stores_define(const Stores *stores, Program *program, int64_t total_bytes) {
    const int64_t left = total_bytes - stores_known_bytes(stores);
    int64_t unknown = 0;
    for (guint i = 0; i < stores->all->len; i++)
        unknown += g_array_index(stores->all, Store, i).bytes == UNKNOWN_SIZE;
    const int64_t share = MIN(left / MAX(unknown, 1) / MIB * MIB, total_bytes / 4);
    g_autoptr(GString) rows = g_string_new(NULL);
    for (guint i = 0; i < stores->all->len; i++) {
        const Store *store = &g_array_index(stores->all, Store, i);
        g_string_append_printf(rows, "    {%" PRId64 ", %s, %s, %" PRId64,
                               store->bytes == UNKNOWN_SIZE ? share : store->bytes,
                               home_of(store->description), filling_of(store->description),
                               witness_number(store->description, "element_bytes", 1, 1, 8));
        append_progression(rows, stores->witness, store->id);
        g_string_append(rows, "},\n");
    }
    program_number(program, "kBuffers", stores->all->len);
    program_number(program, "kFlagged", index_of(stores, id_of(stores->witness)));
    program_slot(program, "stores", rows->str);
    program_slot(program, "known", stores->known->str);
    return left >= unknown * MIB;
}

bool stores_bind_variables(const Stores *stores, GString *statements) {
    for (guint i = 0; i < stores->all->len; i++) {
        const char *variable =
            witness_text(g_array_index(stores->all, Store, i).description, "variable", NULL);
        g_autofree char *name = variable ? plain_name(variable) : NULL;
        if (variable && !name) return false;
        if (name) g_string_append_printf(statements, "    harness::bind_variable(%u, ::%s);\n", i, name);
    }
    return true;
}
