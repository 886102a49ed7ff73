// What all the host's files ask of a path: its record of a region, a new unknown, and whether a fact is new.
#include "analyzer/host/path.h"

Usage *path_usage(Path *path, Region *region) {
    if (!region->usage) g_ptr_array_add(path->usages, region->usage = g_new0(Usage, 1));
    return region->usage;
}

bool path_is_news(Path *path, uint64_t hash, Place place) {
    hash = hash_mix(hash_mix(hash, (uintptr_t)place.node), (uintptr_t)place.callers[0]);
    return g_hash_table_add(path->analysis->recorded, GSIZE_TO_POINTER(hash));
}

Scalar path_invent(Path *path, const IrNode *origin, const char *name, const IrType *type, unsigned marks) {
    if (type->kind == TYPE_INTEGER || type->kind == TYPE_BOOL) {
        const bool is_choice = type->kind == TYPE_BOOL || type->is_enum;
        const Symbol symbol = {.origin = origin,
                               .name = name,
                               .type = type,
                               .is_size = !is_choice && type->size > 1 && !(marks & MARK_DATA)};
        return symbols_add(path->symbols, symbol, marks | (is_choice ? MARK_EQUALITY : 0));
    }
    if (type->kind != TYPE_POINTER) return scalar_unknown(hash_mix(++path->memory->clock, 0), marks);
    Region *region = memory_allocate(path->memory, SPACE_UNKNOWN, size_unknown());
    region->provenance.name = name;
    region->escaped = true;
    // It was there all along, so a loop that is being run didn't make it.
    region->created_at = 0;
    Scalar pointer = scalar_pointer(region->id);
    pointer.marks = MARK_MAYBE_NULL;
    return pointer;
}

Actor path_actor(const Path *path, ActorKind kind, const IrNode *node) {
    const bool is_call = node->kind == IR_CALL && kind != ACTOR_HOST;
    return (Actor){.kind = kind,
                   .place = machine_place(path->machine, node),
                   .call = is_call ? written_name(node->function) : NULL,
                   .model = is_call ? node->function->model : NULL};
}
