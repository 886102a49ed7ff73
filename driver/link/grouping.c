// A program grows from a root, as it does in a linker that is given the other files as libraries: a file
// joins when it is the only one that could define a name which a member needs.
#include "driver/link/grouping.h"

#include "driver/files.h"
#include "driver/fix/reach.h"

// An edit to any member analyses the whole program again, so a program's cost is capped. The unit is a step
// of the analysis, as the members took them alone. A part of a program is worth less than a whole one.
enum { PROGRAM_STEPS = 64000000, PART_STEPS = 2000000, MEMBER_STEPS = 20000, THOROUGH_FACTOR = 64 };
// Of the files that were not asked for, and that cost a parse each.
enum { PROGRAM_STRANGERS = 12, PART_STRANGERS = 4 };
enum { MOST_HOST_BYTES = 64 << 10, MOST_CUDA_BYTES = 128 << 10, MOST_PARSED_RIVALS = 4 };

typedef struct {
    const Atlas *atlas;
    Grouping *grouping;
    GHashTable *settled; // The files of which some program has all that they need.
    GHashTable *in_parts;

    // The program that is growing.
    GPtrArray *members;
    GPtrArray *wanted;
    json_int_t steps, limit;
    json_int_t strangers_left;
    bool is_part, is_cut_short;
} Growth;

static json_int_t scaled(json_int_t limit, const Job *job) {
    return job->is_thorough ? limit * THOROUGH_FACTOR : limit;
}

static json_int_t steps_of(const Source *source) {
    return MEMBER_STEPS +
           (source_uses_cuda(source) ? json_integer_value(json_object_get(source->interface, "steps")) : 0);
}

bool source_is_small(const Source *source, const Job *asking) {
    return (json_int_t)source->bytes <=
           scaled(is_cuda_source(source->path) ? MOST_CUDA_BYTES : MOST_HOST_BYTES, asking);
}

bool source_is_light(const Source *source) {
    return steps_of(source) < scaled(PROGRAM_STEPS, source->job);
}

static bool defines(const Source *source, const char *link_name) {
    return json_object_get(json_object_get(source->interface, "defined"), link_name) != NULL;
}

static bool program_defines(const Growth *growth, const char *link_name) {
    for (guint i = 0; i < growth->members->len; i++)
        if (defines(growth->members->pdata[i], link_name)) return true;
    return false;
}

// A linker would refuse the two together.
static bool clashes(const Growth *growth, const Source *source) {
    for (guint i = 0; source_has_main(source) && i < growth->members->len; i++)
        if (source_has_main(growth->members->pdata[i])) return true;
    const char *link_name = NULL;
    const json_t *symbol = NULL;
    json_object_foreach(json_object_get(source->interface, "defined"), link_name,
                        symbol) if (json_is_true(json_object_get(symbol, "exclusive")) &&
                                    program_defines(growth, link_name)) return true;
    return false;
}

// A file that another includes is no rival to it.
static bool is_included_by_any(const Source *source, const GPtrArray *others) {
    for (guint i = 0; i < others->len; i++) {
        const Source *other = others->pdata[i];
        if (other != source && other->job && reach_has_read(other->job, source->path)) return true;
    }
    return false;
}

static GPtrArray *possible_definers(const Growth *growth, const char *link_name, const json_t *symbol) {
    GPtrArray *definers = atlas_definers(growth->atlas, link_name, symbol);
    for (guint i = definers->len; i-- > 0;) {
        const Source *definer = definers->pdata[i];
        if (is_header(definer->path) || g_ptr_array_find(growth->members, definer, NULL) ||
            clashes(growth, definer))
            g_ptr_array_remove_index(definers, i);
    }
    sources_narrow(definers, growth->members->pdata[0]);
    for (guint i = definers->len; definers->len > 1 && definers->len <= MOST_PARSED_RIVALS && i-- > 0;)
        if (is_included_by_any(definers->pdata[i], definers)) g_ptr_array_remove_index(definers, i);
    return definers;
}

static void want_unparsed(Growth *growth, const Source *user, const GPtrArray *definers, bool is_kernel) {
    for (guint i = 0; definers->len <= MOST_PARSED_RIVALS && i < definers->len; i++) {
        Source *definer = definers->pdata[i];
        if (definer->job || !source_is_small(definer, user->job) ||
            g_ptr_array_find(growth->wanted, definer, NULL))
            continue;
        const bool is_free = is_kernel || definer->is_asked_for;
        if (is_free || growth->strangers_left > 0)
            g_ptr_array_add(growth->wanted, definer);
        else
            growth->is_cut_short = true;
        growth->strangers_left -= !is_free;
    }
}

// A caller that was brought in is there for the files that were asked for, whatever those cost.
static json_int_t cost_of(const Growth *growth, const Source *source) {
    const Source *root = growth->members->pdata[0];
    return growth->is_part && source->is_asked_for && !root->is_asked_for ? 0 : steps_of(source);
}

// Where all files need one that needs them all, every part would otherwise hold that one.
static bool has_room_for(const Growth *growth, const Source *source) {
    const bool is_taken = growth->is_part ? g_hash_table_contains(growth->in_parts, source) &&
                                                !source_has_main(growth->members->pdata[0])
                                          : source->is_overgrown;
    return cost_of(growth, source) == 0 ||
           (!is_taken && growth->steps + cost_of(growth, source) <= growth->limit &&
            (source->is_asked_for || growth->strangers_left > 0));
}

static void resolve(Growth *growth, const Source *user, const char *link_name, const json_t *symbol) {
    g_autoptr(GPtrArray) definers = possible_definers(growth, link_name, symbol);
    if (definers->len == 0) return;
    Source *first = definers->pdata[0];
    const bool is_settled = definers->len == 1 && first->interface;
    // A launch is checked against its kernel whatever that costs.
    const bool is_kernel = json_is_true(json_object_get(symbol, "kernel"));
    if (is_settled && (is_kernel || has_room_for(growth, first))) {
        g_ptr_array_add(growth->members, first);
        growth->steps += cost_of(growth, first);
        growth->strangers_left -= !first->is_asked_for;
        return;
    }
    const bool may_parse = !growth->is_part || (user->is_asked_for && growth->steps < growth->limit);
    if (is_kernel || may_parse) want_unparsed(growth, user, definers, is_kernel);
    growth->is_cut_short |= is_settled;
    const LooseEnd end = {user->job, symbol, g_steal_pointer(&definers)};
    g_array_append_val(growth->grouping->loose_ends, end);
}

static void grow(Growth *growth, Source *root, bool is_part) {
    g_ptr_array_set_size(growth->members, 0);
    g_ptr_array_add(growth->members, root);
    growth->steps = steps_of(root);
    growth->limit = scaled(is_part ? PART_STEPS : PROGRAM_STEPS, root->job);
    growth->strangers_left = scaled(is_part ? PART_STRANGERS : PROGRAM_STRANGERS, root->job);
    g_ptr_array_set_size(growth->wanted, 0);
    growth->is_part = is_part;
    growth->is_cut_short = false;
    for (guint i = 0; i < growth->members->len && (is_part || !growth->is_cut_short); i++) {
        const Source *user = growth->members->pdata[i];
        const char *link_name = NULL;
        const json_t *symbol = NULL;
        json_object_foreach(json_object_get(user->interface, "needed"), link_name,
                            symbol) if (!program_defines(growth, link_name))
            resolve(growth, user, link_name, symbol);
    }
}

static bool holds_all(const GPtrArray *program, const GPtrArray *members) {
    for (guint i = 0; i < members->len; i++)
        if (!g_ptr_array_find((GPtrArray *)program, members->pdata[i], NULL)) return false;
    return true;
}

static void add_program(Growth *growth, Source *root) {
    if (g_hash_table_contains(growth->settled, root)) return;
    Grouping *grouping = growth->grouping;
    g_autoptr(GPtrArray) members = growth->members = g_ptr_array_new();
    const guint loose_ends = grouping->loose_ends->len;
    grow(growth, root, false);
    if (growth->is_cut_short) {
        root->is_overgrown = true;
        g_array_set_size(grouping->loose_ends, loose_ends);
        if (g_hash_table_contains(growth->in_parts, root)) return;
        grow(growth, root, true);
    }
    g_ptr_array_extend(grouping->wanted, growth->wanted, NULL, NULL);
    for (guint i = 0; i < members->len && members->len > 1; i++)
        g_hash_table_add(growth->is_part ? growth->in_parts : growth->settled, members->pdata[i]);
    for (guint i = grouping->programs->len; members->len > 1 && i-- > 0;) {
        if (holds_all(grouping->programs->pdata[i], members)) return;
        if (holds_all(members, grouping->programs->pdata[i])) g_ptr_array_remove_index(grouping->programs, i);
    }
    if (members->len > 1) g_ptr_array_add(grouping->programs, g_steal_pointer(&members));
}

static void loose_end_clear(void *end) {
    g_ptr_array_unref(((LooseEnd *)end)->definers);
}

Grouping *grouping_new(const Atlas *atlas) {
    Grouping *grouping = g_new(Grouping, 1);
    *grouping = (Grouping){g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                           g_array_new(false, false, sizeof(LooseEnd)), g_ptr_array_new()};
    g_array_set_clear_func(grouping->loose_ends, loose_end_clear);
    g_autoptr(GHashTable) settled = g_hash_table_new(NULL, NULL), in_parts = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    Growth growth = {atlas, grouping, settled, in_parts, .wanted = wanted};
    const GPtrArray *sources = atlas_sources(atlas);
    for (guint i = 0; i < sources->len; i++) ((Source *)sources->pdata[i])->is_overgrown = false;
    for (int with_main = true; with_main >= false; with_main--) {
        for (guint i = 0; i < sources->len; i++) {
            Source *source = sources->pdata[i];
            if (source->interface && source->is_root && source_has_main(source) == with_main)
                add_program(&growth, source);
        }
    }
    return grouping;
}

void grouping_free(Grouping *grouping) {
    g_ptr_array_unref(grouping->programs);
    g_array_unref(grouping->loose_ends);
    g_ptr_array_unref(grouping->wanted);
    g_free(grouping);
}
