// Streams, events and libraries' handles that stand for nothing: never created, null, or destroyed by a
// reset. A handle is known by its type, so this needs no row in a table.
#include "analyzer/host/devices.h"

#include "analyzer/ir/query.h"

#include <string.h>

// The value of cudaEventDisableTiming.
enum { UNTIMED_FLAG = 2 };

static HandleKind handle_kind_of(const IrType *type) {
    static const struct {
        const char *tag;
        HandleKind kind;
    } TYPES[] = {{"CUstream_st", HANDLE_STREAM},        {"CUevent_st", HANDLE_EVENT},
                 {"CUgraphExec_st", HANDLE_GRAPH},      {"cublasContext", HANDLE_LIBRARY},
                 {"cublasLtContext", HANDLE_LIBRARY},   {"cusparseContext", HANDLE_LIBRARY},
                 {"cusolverDnContext", HANDLE_LIBRARY}, {"cudnnContext", HANDLE_LIBRARY},
                 {"curandGenerator_st", HANDLE_LIBRARY}};
    if (type->kind != TYPE_POINTER || type->element->size) return HANDLE_NONE;
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++)
        if (g_str_has_suffix(type->element->name, TYPES[i].tag)) return TYPES[i].kind;
    return HANDLE_NONE;
}

static bool starts_undefined(const Path *path, const Region *holder) {
    const Provenance *provenance = &holder->provenance;
    if (holder->is_untracked || holder->escaped || holder->space != SPACE_PAGEABLE) return false;
    if (provenance->variable) return provenance->variable->storage == STORAGE_LOCAL && provenance->name;
    if (provenance->family == FAMILY_NEW) {
        // The IR doesn't show that `new T()` and `new T[n]()` clear what they make.
        g_autofree char *text = ir_text(path->machine->program, place_range(provenance->allocated));
        return text && !g_str_has_suffix(text, ")") && !g_str_has_suffix(text, "}");
    }
    return g_strcmp0(provenance->allocator, "malloc") == 0;
}

void handle_note_invented(Path *path, const IrType *type, Scalar handle, const Region *holder) {
    if (!handle.region || !handle_kind_of(type) || !starts_undefined(path, holder)) return;
    const Provenance *provenance = &holder->provenance;
    path_usage(path, path_region(path, handle))->undefined_at =
        provenance->variable ? provenance->variable->range : place_range(provenance->allocated);
}

void handle_record(Path *path, const BadHandle *fact) {
    if (path_is_news(path, hash_mix(fact->problem, (uintptr_t)path->analysis->facts->bad_handles),
                     fact->actor.place))
        g_array_append_val(path->analysis->facts->bad_handles, *fact);
}

// A call that is refused and does nothing harms only a program that looks at its status.
static void refuse(Path *path, const BadHandle *fact) {
    const IrNode *call = fact->actor.place.node;
    if (!status_is_dropped(path, call))
        handle_record(path, fact);
    else if (g_str_has_prefix(call->function->name, "cuda"))
        path->devices->last_error = (LastError){.fact = *fact};
}

// What didn't parse, or runs before `main`, may have created it.
static bool may_be_created(Path *path) {
    const GArray *omissions = path->machine->program->omissions;
    for (guint i = 0; i < omissions->len; i++)
        if (g_array_index(omissions, IrOmission, i).kind == OMISSION_UNPARSED) return true;
    return path->devices->may_have_created;
}

// For a global's handle or a member's, which other code can reach. A method that runs after its constructor
// alone has had no other to set its object up.
static bool may_be_set_elsewhere(Path *path) {
    const Frame *entry = path->machine->frame;
    while (entry->caller) entry = entry->caller;
    return entry->function->owner || path->devices->may_have_called_back || may_be_created(path);
}

static void check_argument(Path *path, BadHandle fact, Scalar handle) {
    const Region *region = path_region(path, handle);
    const char *call = fact.actor.kind == ACTOR_KERNEL ? "" : fact.actor.call;
    const bool destroys = strstr(call, "Destroy");
    if (region && region->provenance.is_reset && (destroys || fact.kind == HANDLE_LIBRARY)) {
        fact.problem = HANDLE_RESET;
        fact.cause = place_range(region->provenance.released);
        handle_record(path, &fact);
    } else if (region && region->usage && region->usage->undefined_at.file && !may_be_created(path)) {
        fact.problem = HANDLE_UNDEFINED;
        fact.cause = region->usage->undefined_at;
        handle_record(path, &fact);
    } else if (scalar_is(handle, 0) && !(handle.marks & MARK_GUESS) &&
               (destroys || fact.kind != HANDLE_STREAM) && !strstr(call, "Get") &&
               !may_be_set_elsewhere(path) && !(deeds_before_main(path, NULL) & DEED_CREATES && !destroys)) {
        fact.problem = HANDLE_NULL;
        (destroys ? refuse : handle_record)(path, &fact);
    }
}

bool call_measures_time(const IrNode *call) {
    return call->count == 3 && g_str_has_prefix(call->function->name, "cudaEventElapsedTime");
}

static void check_timing(Path *path, BadHandle fact, Scalar handle) {
    const Region *event = path_region(path, handle);
    if (!event || event->space != SPACE_EVENT || !event->usage || event->provenance.released.node) return;
    const bool may_be_recorded =
        event->usage->is_recorded || event->escaped || path->lost_event || may_be_set_elsewhere(path);
    if (may_be_recorded && !event->usage->is_untimed) return;
    fact.problem = event->usage->is_untimed ? HANDLE_UNTIMED : HANDLE_UNRECORDED;
    fact.cause = place_range(event->provenance.allocated);
    handle_record(path, &fact);
}

static BadHandle describe(const Path *path, const IrNode *node, uint32_t position, HandleKind kind) {
    return (BadHandle){.kind = kind,
                       .actor = path_actor(path, node->kind == IR_LAUNCH ? ACTOR_KERNEL : ACTOR_CALL, node),
                       .argument = node->children[position]};
}

void handles_check_call(Path *path, const IrNode *node, const Value *operands) {
    if (node->kind == IR_LAUNCH) {
        const Region *code = path_region(path, operands[LAUNCH_KERNEL].one);
        BadHandle fact = describe(path, node, LAUNCH_STREAM, HANDLE_STREAM);
        fact.actor.call = code && code->function ? code->function->name : NULL;
        if (fact.actor.call) check_argument(path, fact, operands[LAUNCH_STREAM].one);
        return;
    }
    if (node->kind != IR_CALL || !node->function->is_library ||
        !g_str_has_prefix(node->function->name, "cu") || strstr(node->function->name, "::"))
        return;
    for (uint32_t i = 0; i < node->count; i++) {
        Region *region = path_region(path, operands[i].one);
        const HandleKind kind = region && region->space == SPACE_HANDLE
                                    ? HANDLE_LIBRARY
                                    : handle_kind_of(node->children[i]->type);
        if (kind) check_argument(path, describe(path, node, i, kind), operands[i].one);
        if (kind && region && strstr(node->function->name, "Record"))
            path_usage(path, region)->is_recorded = true;
        if (kind && call_measures_time(node))
            check_timing(path, describe(path, node, i, kind), operands[i].one);
    }
}

// A vector that is given only a count holds null handles.
static void note_vector(Path *path, const IrNode *call, const Value *operands) {
    const IrFunction *method = call->function;
    if (!method->is_constructor || method->owner->library != LIBRARY_VECTOR ||
        !handle_kind_of(method->owner->element) || call->count != 3 ||
        call->children[1]->type->kind != TYPE_INTEGER)
        return;
    Region *elements = path_region(path, machine_load(path->machine, call, operands[0], &IR_ADDRESS).one);
    if (elements) elements->is_zeroed = true;
}

void handles_note_call(Path *path, const IrNode *node, const Value *operands) {
    const CallModel *model = node->kind == IR_CALL ? node->function->model : NULL;
    if (model && model->effect == CALL_CONTAINER) note_vector(path, node, operands);
    if (!model || !model->is_runtime) return;
    LastError *last = &path->devices->last_error;
    if (model->effect == CALL_LAST_ERROR && last->fact.actor.place.node) {
        last->fact.noticed_at = node;
        if (!status_is_dropped(path, node)) handle_record(path, &last->fact);
        *last = (LastError){0};
    } else if (model->effect == CALL_CREATE && model->space == SPACE_EVENT && node->count == 2) {
        Region *event = path_region(path, machine_load(path->machine, node, operands[0], &IR_ADDRESS).one);
        if (event && operands[1].one.certainty == EXACT)
            path_usage(path, event)->is_untimed = operands[1].one.number & UNTIMED_FLAG;
    }
}
