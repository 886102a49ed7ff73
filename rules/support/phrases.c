// The wording that several rules share.
#include "rules/support/report.h"

#include <string.h>

enum { MAX_QUOTED_LENGTH = 60 };

const char *say(Report *report, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    return g_string_chunk_insert(report->texts, text);
}

const char *say_source(Report *report, const IrNode *node) {
    g_autofree char *text = node && !node->in_macro ? ir_text(report->facts->program, node->range) : NULL;
    return text && strlen(text) <= MAX_QUOTED_LENGTH ? say(report, "%s", text) : NULL;
}

const char *say_bytes(Report *report, int64_t bytes) {
    return say(report, "%" PRId64 " byte%s", bytes, bytes == 1 ? "" : "s");
}

static int axes_of(const Amount shape[3]) {
    if (shape[2].number > 1) return 3;
    return shape[1].number > 1 ? 2 : 1;
}

const char *say_shape(Report *report, const Amount shape[3]) {
    const char *text = say(report, "%" PRId64, shape[0].number);
    for (int axis = 1; axis < axes_of(shape); axis++)
        text = say(report, "%s x %" PRId64, text, shape[axis].number);
    return text;
}

const char *say_index(Report *report, const int64_t index[3], const Amount shape[3]) {
    const char *text = say(report, "%" PRId64, index[0]);
    for (int axis = 1; axis < axes_of(shape); axis++) text = say(report, "%s, %" PRId64, text, index[axis]);
    return axes_of(shape) > 1 ? say(report, "(%s)", text) : text;
}

const char *say_thread(Report *report, const LaunchFact *launch, const Access *access, bool with_block) {
    const char *thread = say_index(report, access->thread, launch->block);
    if (!with_block || amounts_product(launch->grid) <= 1) return say(report, "thread %s", thread);
    return say(report, "thread %s of block %s", thread, say_index(report, access->block, launch->grid));
}

const char *say_buffer(Report *report, const Buffer *buffer) {
    if (buffer->provenance.name) return say(report, "'%s'", buffer->provenance.name);
    if (buffer->space >= SPACE_STREAM) return say(report, "the %s", memory_space_name(buffer->space));
    return "the buffer";
}

// Subscripts an array as it was declared, and anything else by the type that it is accessed with.
const char *say_element(Report *report, const Access *access, const Buffer *buffer) {
    const IrVariable *variable = buffer->provenance.variable;
    const char *name = variable || !access->name || access->offset.certainty == UNKNOWN
                           ? buffer->provenance.name
                           : access->name;
    if (!name) name = access->name;
    if (!name) return "memory";
    const IrType *type = variable ? variable->type : NULL;
    if (type && type->kind != TYPE_ARRAY) return say(report, "'%s'", name);
    if (access->offset.certainty == UNKNOWN ||
        (buffer->space == SPACE_UNKNOWN && access->offset.certainty != EXACT))
        return say(report, "an element of '%s'", name);
    int64_t offset = access->offset.number;
    if (!type) {
        const IrType *element =
            buffer->provenance.element && buffer->provenance.name ? buffer->provenance.element : access->type;
        return say(report, "%s[%" PRId64 "]", buffer->provenance.name ? buffer->provenance.name : name,
                   offset / MAX(element->size, 1));
    }
    if (buffer_is_dynamic_shared(buffer) && type->element->size != access->bytes)
        return say(report, "bytes %" PRId64 " to %" PRId64 " of '%s'", offset, offset + access->bytes - 1,
                   name);
    for (; type->kind == TYPE_ARRAY && type->element->size; type = type->element) {
        name = say(report, "%s[%" PRId64 "]", name, offset / type->element->size);
        offset %= type->element->size;
    }
    return name;
}

const char *say_actor(Report *report, const Actor *actor) {
    if (actor->kind == ACTOR_KERNEL) return say(report, "kernel '%s'", actor->call);
    return actor->call ? actor->call : "the host";
}

const char *say_stream(Report *report, const Actor *actor) {
    if (actor->stream == STREAM_LEGACY) return "the default stream";
    if (actor->stream == STREAM_PER_THREAD) return "the per-thread default stream";
    const char *kind = actor->stream == STREAM_NON_BLOCKING ? "non-blocking " : "";
    const char *name = say_source(report, actor->stream_argument);
    return name ? say(report, "%sstream '%s'", kind, name) : say(report, "a %sstream", kind);
}

const char *say_other_stream(Report *report, const Actor *actor, const Actor *first) {
    const char *text = say_stream(report, actor);
    return strcmp(text, say_stream(report, first)) == 0 ? "another stream" : text;
}

const char *say_verb(AccessKind kind) {
    static const char *const VERBS[] = {"reads", "writes", "atomically updates"};
    return VERBS[kind];
}

const char *say_memory(MemorySpace space) {
    switch (space) {
    case SPACE_PAGEABLE: return "host memory";
    case SPACE_PINNED: return "pinned host memory";
    case SPACE_REGISTERED: return "registered host memory";
    case SPACE_MANAGED: return "managed memory";
    case SPACE_DEVICE_HEAP: return "memory from the device heap";
    case SPACE_CONSTANT: return "constant memory";
    case SPACE_SHARED: return "shared memory";
    case SPACE_LOCAL: return "local memory";
    default: return "device memory";
    }
}

const char *assumption_name(Report *report, const Assumption *assumption) {
    const char *text = say_source(report, assumption->origin);
    if (assumption->name && (!text || !strstr(text, assumption->name))) return assumption->name;
    return text ? text : "a run-time size";
}

static const char *say_assumption(Report *report, const Assumption *assumption) {
    const TriedShape *shape = assumption->shape;
    if (!shape) return say(report, "%s = %" PRId64, assumption_name(report, assumption), assumption->value);
    const char *extents = "";
    for (uint32_t axis = 0; axis < shape->rank; axis++)
        extents = say(report, "%s%s%" PRId64, extents, axis ? ", " : "", shape->extents[axis]);
    return say(report, "%s of shape [%s]", shape->name, extents);
}

// Those that `said` doesn't hold yet, shapes first. One shape stands for all its extents.
static GPtrArray *unsaid_assumptions(Report *report, Assumptions assumptions, uint32_t sizes,
                                     const char *said) {
    GPtrArray *items = g_ptr_array_new();
    int shapes = 0;
    for (uint32_t i = 0; i < assumptions.count; i++) {
        const Assumption *assumption = &assumptions.at[i];
        if (!(assumption->bit & sizes)) continue;
        const char *item = say_assumption(report, assumption);
        if (strstr(said, assumption->shape ? say(report, " %s of shape [", assumption->shape->name)
                                           : say(report, " %s = ", assumption_name(report, assumption))))
            continue;
        g_ptr_array_insert(items, assumption->shape ? shapes++ : -1, (char *)item);
        said = say(report, "%s %s", said, item);
    }
    return items;
}

const char *say_with_assumptions(Report *report, const char *said, Assumptions assumptions, uint32_t sizes) {
    g_autoptr(GPtrArray) items = unsaid_assumptions(report, assumptions, sizes, said);
    if (!items->len) return say(report, "%s", said);
    const char *list = g_strrstr(said, ", with ");
    if (!list && strstr(said, " of shape [")) list = g_strrstr(said, ", for ");
    const char *joint = list ? g_strrstr(list, " and ") : NULL;
    if (joint) said = say(report, "%.*s,%s", (int)(joint - said), said, joint + strlen(" and"));
    const char *opening = strstr(items->pdata[0], " of shape [") ? ", for " : ", with ";
    for (guint i = 0; i < items->len; i++) {
        const char *separator = i + 1 < items->len ? ", " : " and ";
        said = say(report, "%s%s%s", said, i || list ? separator : opening, (const char *)items->pdata[i]);
    }
    return said;
}

const char *say_assumptions(Report *report, Assumptions assumptions, uint32_t sizes) {
    return say_with_assumptions(report, "", assumptions, sizes);
}
